"""What callers say while they spell, by language. Data only: labels teach the rest, and any other language.

Words are in lower case, without accents or apostrophes, and `_` joins those of a phrase.
"""

from msgspec import Struct


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _by_initial(words: str) -> dict[str, str]:
    return {word: word[0].upper() for word in words.split()}


def _by_word(entries: str) -> dict[str, str]:
    """From entries such as `N:en,and`. A word that is under several symbols has them all, with spaces between."""
    table: dict[str, str] = {}
    for symbols, _, words in (entry.partition(":") for entry in entries.split()):
        for word in words.split(","):
            table[word] = f"{table.get(word, '')} {symbols}".strip()
    return table


ICAO = _by_initial(
    "alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett juliette kilo lima mike november "
    "oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray x_ray yankee zulu"
)

# Symbols whose names differ in one sound, in most languages that use these letters, or that are written for each other.
ALIKE_LETTERS = ("BD", "BP", "BV", "DT", "PT", "BCDEGPTVZ", "MN", "FS", "SX", "AJK", "GJ", "IY", "QU", "O0", "LMN")
# Letters that stand for the same sound within words.
ALIKE_IN_WORDS = ("AEIOUY", "IY", "AE", "CKQ", "CSZ", "GJ", "FV", "VW", "MN", "BP", "DT")


class Letters(Struct, frozen=True):
    """The defaults serve a language of which nothing is known."""

    alphabet: dict[str, str] = {}  # Words that are said for their initial, beside ICAO's.
    names: dict[str, str] = {}  # How recognisers write the name of a symbol.
    alike: tuple[str, ...] = ()  # Beside `ALIKE_LETTERS`.
    marks: dict[str, str] = {}  # The punctuation of an address or a number.
    links: frozenset[str] = frozenset()  # "B AS IN boy"
    copulas: frozenset[str] = frozenset()  # They end a lead-in: "my postcode IS".
    introductions: frozenset[str] = frozenset()  # A name follows them, whatever was asked.
    namings: frozenset[str] = frozenset()  # Those of them that nothing else follows.
    fillers: frozenset[str] = frozenset()  # They come with an answer, and are no part of it.
    common: frozenset[str] = frozenset()  # They are in no name, and show that something else is being said.
    retractions: frozenset[str] = frozenset()
    refusals: frozenset[str] = frozenset()  # They retract only where they stand apart: "no" may be N and O.
    negators: frozenset[str] = frozenset()
    hedges: frozenset[str] = frozenset()  # The caller offers a choice, or is guessing.
    disowning: frozenset[str] = frozenset()  # They suggest that a value is not the one to use. Some are names too.
    edges: dict[str, int] = {}  # "the LAST letter", "it STARTS with"
    parts: frozenset[str] = frozenset()  # What follows a position: "the third LETTER", "it ends IN".
    short_forms: dict[str, str] = {}  # Of the words of listed values.


LETTERS = {
    "en": Letters(
        alphabet=_by_initial(
            "adam apple baker boy charles david edward frank freddy george henry ida john king lincoln mary mother "
            "nancy nora ocean peter queen robert roger sam sugar tommy union william yellow young zebra"
        ),
        names=_by_word(
            "A:ay,eh,hey B:be,bee C:see,sea,cee D:dee,de,the E:ee,he F:ef,eff,if G:gee H:aitch,haitch,age I:eye,aye,hi "
            "J:jay K:kay,okay,ok L:el,ell M:em,am N:en,and,an,in O:oh,owe P:pee,pea Q:cue,queue R:are,our,ar,or "
            "S:es,ess,as,is T:tea,tee U:you,ewe V:vee,the,we W:double_you,double_u UU:double_you,double_u X:ex,eggs "
            "Y:why,wye Z:zed,zedd,zee,said 0:oh,nought,naught 1:won 2:to,too 3:free,tree 4:for,fore 6:sex,sick "
            "8:ate 9:niner IM:i_am,im"
        ),
        alike=("A8", "H8", "E3", "Q2", "U2", "I5", "V5", "Y1", "OR", "LO", "IR", "X6", "Z7", "N9"),
        marks=_by_word(".:dot,point,period,full_stop @:at,at_sign _:underscore,under_score -:dash,hyphen,minus +:plus"),
        links=_set("as_in like_in like for as_for 4"),
        copulas=_set("is its thats this_is be spelled spelt"),
        introductions=_set("name_is names this_is speaking_with i_am im surname_is"),
        namings=_set("name_is names surname_is"),
        fillers=_set(
            "um uh er erm hmm ah oh well so yes yeah yep sure okay ok right alright hello hi please thanks thank you "
            "my the name names first last full surname middle is it its this that thats i im am and would be spelled "
            "spelt spell mr mrs ms miss mister doctor dr speaking here space capital letter letters number then of "
            "course certainly again all this_is lowercase word one under"
        ),
        common=_set(
            "a about after already an any anything are as at back because been before but by bye call calling can cant "
            "change check come could did didnt do does doesnt dont else find for forgot forgotten from get give go "
            "going goodbye got had has have havent hear help her hers him his hold how id idea if ill in into isnt ive "
            "just know let lets like look make matter me mean mind minute moment more much need never none nothing now "
            "on only other our out pardon prefer private rather really remember repeat said same say second see she "
            "should skip some someone something speak still take talk tell than their them there they think to told "
            "try understand up us very wait want wanna was wasnt we were what whats when where which who whose why "
            "with wont wouldnt wrong your youre yours mine ours theirs"
        ),
        disowning=_set(
            "but doesnt dont wont never wrong old previous former used was anymore longer expired disconnected"
        ),
        retractions=_set(
            "sorry i_mean i_meant actually rather_its scratch_that correction make_that oops start_again with_a with_an"
        ),
        refusals=_set("no nope wait"),
        negators=_set("not isnt wasnt instead_of rather_than"),
        hedges=_set(
            "either or_maybe or_possibly or_is_it maybe perhaps possibly might something_like what_if is_it was_it"
        ),
        edges={"last": -1, "final": -1, "end": -1, "ends": -1, "start": 1, "starts": 1, "begins": 1, "beginning": 1},
        parts=_set("letter character digit number one two three is should in with"),
        short_forms={"saint": "st", "fort": "ft", "mount": "mt", "street": "st", "road": "rd", "avenue": "ave"}
        | {"boulevard": "blvd", "doctor": "dr", "drive": "dr", "junction": "jct", "international": "intl"},
    ),
    "fr": Letters(
        alphabet=_by_initial(
            "anatole berthe celestin desire eugene francois gaston henri irma joseph kleber louis marcel nicolas "
            "pierre quintal raoul suzanne therese ursule william xavier yvonne zoe"
        ),
        names=_by_word(
            "A:ah B:be C:ce,cest,ses,ces D:de,des E:euh,eux F:effe G:ge,jai H:ache,hache J:ji,jy K:ka,cas L:elle,aile "
            "M:emme,aime N:enne,haine O:au,eau,haut,oh P:pe,paix Q:ku,cul R:erre,air,aire S:esse T:te,the,tes U:eu "
            "V:ve,vais W:double_v,double_ve X:ixe Y:i_grec,igrec Z:zede,zed 2:de 7:cette,cet"
        ),
        marks=_by_word(".:point @:arobase,at _:tiret_bas,underscore -:tiret +:plus"),
        links=_set("comme comme_dans"),
        copulas=_set("cest est secrit"),
        introductions=_set("mappelle nom_est nom_cest je_suis"),
        namings=_set("mappelle nom_est nom_cest"),
        fillers=_set(
            "euh alors oui bonjour merci voila donc mon nom prenom je mappelle suis cest est monsieur madame ca secrit "
            "espace sil vous plait lettre numero"
        ),
        common=_set(
            "ai attendez avec comment dire en il jai me moi ne pour pourquoi prefere que quel quoi repeter "
            "rien sais un une veux voudrais votre mais etait cetait"
        ),
        disowning=_set("mais ne ancien lancien ancienne etait cetait mauvais faux perime"),
        retractions=_set("pardon plutot je_veux_dire excusez_moi"),
        refusals=_set("non"),
        negators=_set("pas au_lieu_de"),
        hedges=_set("peut_etre ou_bien ou_alors soit"),
        edges={"dernier": -1, "derniere": -1, "fin": -1, "finit": -1, "debut": 1, "commence": 1},
        parts=_set("lettre chiffre caractere est cest par"),
        short_forms={"saint": "st", "sainte": "ste", "avenue": "av", "boulevard": "bd"},
    ),
}
NO_LETTERS = Letters()
