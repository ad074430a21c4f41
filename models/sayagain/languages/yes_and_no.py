"""The usual ways to say yes and no, which the roles `affirm` and `negate` know without being told.

A negated yes ("not right") is listed under `negate`, so that the longest match takes it whole.
"""

_YES_AND_NO = {
    "ar": ("نعم, أجل, ايوه, أيوة, صحيح, بالتأكيد, تمام", "لا, كلا, خطأ, غير صحيح, ليس صحيحا"),
    "cs": ("ano, jo, správně, přesně, jistě, souhlasím", "ne, nikoli, špatně, není správně"),
    "da": ("ja, jo, jep, rigtigt, korrekt, præcis", "nej, forkert, ikke rigtigt, ikke korrekt"),
    "de": (
        "ja, jawohl, genau, richtig, stimmt, korrekt, klar, natürlich, einverstanden, in ordnung",
        "nein, nee, nö, falsch, stimmt nicht, nicht richtig, nicht korrekt, auf keinen fall, natürlich nicht",
    ),
    "el": ("ναι, μάλιστα, σωστά, ακριβώς, βεβαίως", "όχι, λάθος"),
    "en": (
        "yes, yeah, yep, yup, yea, aye, sure, correct, exactly, absolutely, certainly, definitely, affirmative, "
        "of course, uh huh, that's right, that is right, that's it, go ahead, please do",
        "no, nope, nah, negative, wrong, incorrect, not right, not correct, not exactly, not really, not quite, "
        "not at all, isn't right, isn't correct, that's not it, absolutely not, certainly not, definitely not, "
        "of course not",
    ),
    "es": (
        "sí, claro, correcto, exacto, vale, de acuerdo, eso es, así es, por supuesto",
        "no, no gracias, no señor, no señora, incorrecto, para nada, no es correcto, claro que no, por supuesto que no",
    ),
    "fi": ("kyllä, joo, juu, oikein, aivan", "ei, väärin, ei ole oikein"),
    "fr": (
        "oui, ouais, exact, exactement, correct, absolument, d'accord, c'est ça, c'est bien ça, c'est cela, "
        "tout à fait, bien sûr, volontiers",
        "non, nan, faux, incorrect, pas du tout, pas ça, pas exactement, pas correct, pas d'accord, "
        "pas tout à fait, absolument pas, bien sûr que non",
    ),
    "he": ("כן, נכון, בדיוק, בטח", "לא, לא נכון, טעות"),
    "hi": ("हाँ, हां, जी हाँ, जी हां, सही, ठीक है, बिल्कुल", "नहीं, जी नहीं, गलत, सही नहीं, बिल्कुल नहीं"),
    "id": ("ya, iya, betul, benar, tentu", "tidak, bukan, nggak, salah, tidak benar, tidak betul"),
    "it": (
        "sì, certo, esatto, giusto, corretto, va bene, d'accordo",
        "no, sbagliato, per niente, non è giusto, non è corretto, non va bene, certo che no",
    ),
    "ja": ("はい, ええ, そうです, その通り, 合っています", "いいえ, 違います, ちがいます, 違う"),
    "ko": ("네, 예, 맞아요, 맞습니다, 그래요", "아니요, 아니오, 아뇨, 아니에요, 아닙니다, 틀려요"),
    "nl": (
        "ja, jazeker, klopt, precies, juist, inderdaad, akkoord",
        "nee, neen, fout, onjuist, klopt niet, niet juist",
    ),
    "no": ("ja, jo, jepp, riktig, stemmer, akkurat", "nei, feil, ikke riktig, stemmer ikke"),
    "pl": ("tak, zgadza się, dokładnie, oczywiście, dobrze", "nie, źle, nie tak, nie zgadza się"),
    "pt": (
        "sim, claro, certo, correto, exato, exatamente, isso mesmo, com certeza",
        "não, não obrigado, não obrigada, errado, incorreto, não está certo, não está correto, claro que não",
    ),
    "ro": ("da, corect, exact, sigur, desigur", "nu, greșit, nu e corect, nu este corect"),
    "ru": ("да, ага, верно, правильно, конечно, точно", "нет, неверно, неправильно, не верно, конечно нет"),
    "sv": ("ja, jo, japp, stämmer, precis, rätt, absolut", "nej, nä, fel, stämmer inte, inte rätt, absolut inte"),
    "tr": ("evet, doğru, tamam, tabii, aynen", "hayır, yanlış, doğru değil"),
    "uk": ("так, авжеж, правильно, звісно, вірно", "ні, неправильно, невірно, не так"),
    "vi": ("vâng, đúng, đúng rồi, phải", "không, sai, không đúng, không phải"),
    "zh": ("是的, 对, 對, 好的, 没错, 沒錯, 正确, 正確", "不是, 不是的, 不对, 不對, 不要, 错了, 錯了, 不正确, 不正確"),
}
_YES_AND_NO["nb"] = _YES_AND_NO["no"]

USUAL_WORDS: dict[str, dict[str, tuple[str, ...]]] = {
    language: {"affirm": tuple(yes.split(", ")), "negate": tuple(no.split(", "))}
    for language, (yes, no) in _YES_AND_NO.items()
}
"""Phrases by language and role, to be tokenised like those of a domain. A language that is not here has none."""

NEGATORS = {
    "ar": "لا ليس غير مش لكن",
    "cs": "ne není nikoli ale",
    "da": "nej ikke men",
    "de": "nein nee nicht kein keine keinen aber wenn",
    "el": "όχι δεν μην αλλά",
    "es": "no nunca tampoco pero",
    "fi": "ei en älä mutta",
    "he": "לא אין אבל",
    "hi": "नहीं मत लेकिन",
    "id": "tidak bukan nggak jangan tapi",
    "it": "no non ma però",
    "ja": "違 不",
    "ko": "안 아니 아니요 아니에요 않아요",
    "nb": "nei ikke men",
    "nl": "nee niet geen maar",
    "no": "nei ikke men",
    "pl": "nie ale",
    "pt": "não nunca mas",
    "ro": "nu dar",
    "ru": "нет не но",
    "sv": "nej inte men",
    "tr": "hayır değil yok ama",
    "uk": "ні не але",
    "vi": "không chưa nhưng",
    "zh": "不 没 沒 别 別 但",
}
"""Words that take back a yes before them, in the languages whose replies are read from phrases alone."""

NO_OR_NOT = {
    "ar": "لا",
    "es": "no",
    "fi": "ei",
    "he": "לא",
    "hi": "नहीं",
    "id": "tidak nggak",
    "pl": "nie",
    "pt": "não",
    "ro": "nu",
    "vi": "không",
}
"""Words for no that also negate a verb, so that "I don't remember" opens as a refusal does."""

_OTHER_REPLIES = {
    "de": {
        "unsure": "ich weiß nicht, ich weiß es nicht, weiß nicht, weiß ich nicht, keine ahnung, vielleicht",
        "wait": "moment, einen moment, einen augenblick, augenblick, eine sekunde, warten sie, warte mal",
        "repeat": "wie bitte, noch einmal bitte, nochmal bitte, können sie das wiederholen, "
        "ich habe sie nicht verstanden, das habe ich nicht verstanden",
        "person": "mitarbeiter, mitarbeiter bitte, einen mitarbeiter bitte, berater, "
        "ich möchte mit einem mitarbeiter sprechen, ich möchte mit einem menschen sprechen",
        "goodbye": "tschüss, tschüs, auf wiederhören, auf wiedersehen, danke tschüss, danke auf wiederhören",
    },
    "es": {
        "unsure": "no sé, no lo sé, ni idea, no tengo idea, no tengo ni idea, no estoy seguro, no estoy segura, "
        "no me acuerdo, no recuerdo, quizás, tal vez",
        "wait": "un momento, un momentito, un segundo, espere, espera",
        "repeat": "cómo dice, puede repetir, puede repetirlo, repita por favor, no le he entendido, no entendí",
        "person": "agente, operador, operadora, un agente por favor, quiero hablar con un agente, "
        "quiero hablar con una persona, quiero hablar con un operador",
        "goodbye": "adiós, hasta luego, chao, gracias adiós, gracias hasta luego",
    },
    "it": {
        "unsure": "non lo so, non so, non sono sicuro, non sono sicura, non ricordo, forse",
        "wait": "un momento, un attimo, un secondo, aspetti, aspetta",
        "repeat": "come scusi, può ripetere, ripeta per favore, non ho capito, non ho sentito",
        "person": "operatore, un operatore, un operatore per favore, voglio parlare con un operatore, "
        "vorrei parlare con un operatore, voglio parlare con una persona",
        "goodbye": "arrivederci, a risentirci, grazie arrivederci",
    },
    "nl": {
        "unsure": "ik weet het niet, weet ik niet, geen idee, misschien",
        "wait": "momentje, een moment, een momentje, een ogenblik, wacht even, even wachten",
        "repeat": "wat zegt u, wablief, kunt u dat herhalen, nog een keer alstublieft, ik versta u niet",
        "person": "medewerker, een medewerker, een medewerker alstublieft, ik wil een medewerker spreken",
        "goodbye": "doei, tot ziens, tot horens, bedankt doei, bedankt tot ziens",
    },
    "pt": {
        "unsure": "não sei, não tenho certeza, não tenho a certeza, não me lembro, talvez",
        "wait": "um momento, só um momento, um instante, só um minuto, espere, espera",
        "repeat": "pode repetir, repita por favor, não entendi, não percebi, não ouvi",
        "person": "atendente, operador, falar com atendente, quero falar com um atendente, quero falar com uma pessoa",
        "goodbye": "tchau, adeus, até logo, obrigado tchau, obrigada tchau",
    },
}

OTHER_REPLIES: dict[str, dict[str, tuple[str, ...]]] = {
    language: {reply: tuple(phrases.split(", ")) for reply, phrases in replies.items()}
    for language, replies in _OTHER_REPLIES.items()
}
"""The most usual phrases of the other replies, by language and reply."""
