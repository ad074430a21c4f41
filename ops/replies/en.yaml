# English wording for the model of replies. utterances.py explains the patterns, and composes the parts.
governors: not if but speak

same:  # The words on the right are read as those on the left.
  "": um umm uhm er erm em ah oh ooh eh just really quite actual literally honestly truly kindly bloody fucking freaking damn goddamn frigging simply
  uh: uhh
  that is: thats
  it is: its tis
  what is: whats
  where is: wheres
  there is: theres
  line is: lines
  here is: heres
  everything is: everythings
  i am: im
  i will: ill
  i would: id
  i have: ive
  you are: youre
  you have: youve
  that will: thatll
  it will: itll
  that would: thatd
  it would: itd
  let us: lets
  let me: lemme
  give me: gimme
  want to: wanna
  going to: gonna
  got to: gotta
  do not: dont
  does not: doesnt
  did not: didnt
  is not: isnt aint
  are not: arent
  was not: wasnt werent
  can not: cant cannot
  could not: couldnt
  will not: wont
  would not: wouldnt
  should not: shouldnt
  have not: havent hasnt
  do not know: dunno
  never mind: nevermind
  not ever: never
  not any: none
  not anything: nothing
  not believe: doubt
  not: hardly barely scarcely nor
  all right: alright alrighty allright
  thanks: thx thanx
  please: pls plz
  "yes": yess yessir yas
  yeah: ye yea yeh yah ya yep yup yeap yip yepp aye
  nope: nah naw nay
  ok: okay okey kay okie
  mhm: mmhmm mhmm mmhm uhhuh
  mm: mmm
  hmm: hm hmmm
  well: nicely beautifully wonderfully
  great: >-
    excellent wonderful fantastic awesome brilliant lovely terrific splendid superb fabulous marvellous marvelous
    amazing ideal smashing fab outstanding magnificent stellar super swell peachy dandy delightful spectacular perfecto
  acceptable: suitable satisfactory agreeable convenient reasonable doable
  correct: accurate
  confirmed: approved agreed accepted
  absolutely: definitely certainly totally completely entirely surely positively
  exactly: precisely
  wrong: incorrect false inaccurate untrue erroneous mistaken
  terrible: awful horrible unacceptable rubbish nonsense ridiculous useless hopeless
  sounds: looks seems sound seem appears
  proceed: continue
  speak: talk chat
  speaking: talking chatting
  agent: representative rep operator advisor adviser associate assistant receptionist consultant attendant specialist
  manager: supervisor
  someone: somebody
  anyone: anybody
  robot: machine bot computer recording
  moment: sec mo jiffy tick jiff
  minute: min
  minutes: mins seconds secs ticks moments
  bye: goodbye byebye cheerio adios farewell ciao toodles buhbye
  grab: fetch retrieve locate
  repeat: restate rephrase reiterate
  wallet: purse handbag bag drawer pocket
  glasses: specs pen pencil diary paperwork notes notebook
  honey: darling babe sweetie sweetheart mum mom dad kids hun
  one: "1"
  three: >-
    four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty
    thirty forty fifty sixty seventy eighty ninety 3 4 5 6 7 8 9 10 11 12 15 20 30
  two: "2"
  third: fourth fifth sixth seventh eighth ninth tenth eleventh twelfth 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th 13th 14th
  friday: monday tuesday wednesday thursday saturday sunday
  march: january february april june july august september october november december
  dollars: pounds euros bucks quid

parts:
  filler: uh
  opener: uh, uh, well, so, hmm, uh well, look, listen, and, well uh, mm, hey, i said, like i said, you know what, i mean
  greeting: hello, hi, hi there, good (morning|afternoon|evening), hey there, hello there, hi how are you, good day
  sorry: sorry, i'm sorry, sorry about that, my apologies, apologies, oops, whoops, so sorry, excuse me, i'm afraid
  please: please, please, now, right now, right away, thanks, if you can, if possible, if you don't mind, for me
  thanks: >-
    thanks, thank you, thank you (very|so) much, thanks a (lot|bunch|million), cheers, many thanks, ta,
    (thanks|thank you) for (your|the|all your) (help|time), [i] appreciate (it|that|your help), much appreciated, thanks again,
    thanks (mate|man|buddy|love|sir), you've been (very helpful|a great help)
  also: and, also, and also, now, by the way, so, one more thing, and then, plus
  but: but, but, but, but, except, except, except for, although, however, only, but actually, apart from that, though, but wait, but sorry
  discourse: right, right, right, right, all right, ok so, right so, right then, ok well, good, now then, ok now, all right so
  it: that, that, that, it, this, everything, all that, that all, all of (that|it), it all
  good: >-
    good, good, fine, fine, great, great, perfect, perfect, ok, all right, right, correct, acceptable, cool, nice, grand,
    spot on, very good, all good, all correct, just right, just fine, excellent
  very: absolutely, exactly, perfectly, all, very, indeed, pretty, 100 percent, so, more than
  can_you: can you, could you, would you, will you, please, can you please, could you please, i need you to, could you possibly
  i_want: i want, i'd like, i need, i would prefer, i'd rather have, we want, we need, i wanted, can i have, can i get
  want_to: i want to, i'd like to, i need to, can i, could i, may i, let me, i'd rather, i'd prefer to, i have to, is it possible to, i wish to, i demand to, how do i, i'm trying to, can i please
  number: one, two, three, three, three three, xxx
  thing: >-
    card, account, order, booking, reservation, appointment, ticket, bill, payment, parcel, package, flight, table, room,
    number, address, policy, prescription, reference number, account number, phone, delivery, statement, xxx, xxx, xxx xxx
  detail: date, time, day, amount, name, number, address, price, city, spelling, last digit, postcode, xxx, details
  value: >-
    {number}, {number} {number} {number} {number}, friday, friday, (next|this|on) friday, tomorrow, today, tonight,
    the (first|second|third) [of march|one], march [the] (first|second|third), second, [at] {number} (am|pm|o'clock|thirty),
    {number} (dollars|people|nights|tickets|rooms|days), xxx, xxx, xxx xxx, xxx xxx xxx, (in|to|from|for|at|the|a) xxx [xxx],
    (half|quarter) past {number}, {number} minutes (past|to) {number}, in the (morning|afternoon|evening), my xxx [account],
    it's (xxx|friday|{number}), my name is xxx [xxx], for {number}, one person, (a|b|c|k|m|o|r|u|y) {number} (a|b|i|k|n|s) xxx,
    (checking|savings), the (cheap|other|last|big) one, any, (any|either) (one|time|day|area|kind), i don't care, [it] doesn't matter
  suits: is (fine|good|better|ok|right|correct), (would|will) be (fine|good|better|great|perfect), works [better] [for me], suits me [better], sounds (good|better)
  yes_word: >-
    yes, yes, yes, yes, yeah, yeah, yeah, yes please, yeah yeah, yes yes, sure, correct, uh huh, mm hmm, mhm, yes (sir|ma'am|indeed),
    absolutely, exactly, perfect, great, of course
  bare_yes: right, right, right right, good, fine, true, it is, i do, i am, grand [so], i'd say (so|that's right), {value} it is
  if: if, if, only if, but only if, as long as, provided, unless, assuming
  praise: great, perfect, sure, fine, good, correct, right, absolutely, cool, nice, sweet
  amend: >-
    {want_to} (cancel|change|move) [it|that|my {thing}|the {thing}], {can_you} (cancel|change) (it|my {thing}), i (need|want) to cancel,
    [let's] get (it|that|this) (cancelled|changed|moved|refunded|reversed|straight|clear), (take|send|put) (it|that) back,
    (use|charge) (my other|the other|a different|another|my new) (card|account|{thing})
  halt: wait, oh wait, hold on, hang on, wait wait
  okay: ok, ok, ok, all right, fine, good, ok then, cool, very well, ok ok
  yes: >-
    {it} is [{very}] {good}, {it} is [{very}] {good} [with me|for me|by me|for us], that's (right|correct), {it} sounds [{very}] {good} [to me|for me],
    sounds [{very}] {good} [to me], {it} (would|will|should) be {good} [for me], [{very}] (correct|perfect|great), {very} (right|good|fine),
    {it} works [well|fine|great|perfectly] [for me|for us], works for me, {it} (will|would|should) (work|do) [fine|nicely|for me|great],
    {it} suits (me|us) [well|fine|perfectly|very well], suits me, {it} (fits|matches|checks out), that's it [exactly], that's the one,
    that's [exactly] what i (want|need|said|wanted|meant|asked for|was looking for|had in mind|would like), exactly what i (want|need|wanted),
    you got it [right], you've got (it|that|everything) [right|all right|correct], you got (that|everything|it all|the details) (right|correct),
    you are [{very}] (right|correct), you (heard|understood) [me] (right|correctly), you have (it|that|everything) (right|correct), you nailed it, nailed it,
    [please] go ahead with (it|that|the {thing}), [please] go ahead [and (book|do|send|pay|confirm|make|reserve|xxx) (it|that|the {thing})], go for it, go on [then], go right ahead, carry on,
    [please] proceed [with (it|that|the {thing})], you (can|may) (proceed|go ahead|book it|do that), please do [that|so|it], [please] do (it|that),
    let's do (it|that|this), let's go [with that|for it|ahead], [please] (book|send|confirm|reserve|buy) (it|that) [please], make it so, put it through, lock it in, sign me up, count me in,
    confirmed, i confirm [that|it|the {thing}], yes i'd like to (confirm|go ahead|book it), confirm, {it} is confirmed, i (agree|accept|approve), i can confirm [that], you have my (ok|approval|permission),
    no problem [at all], no problems, not a problem, no worries, no (objection|objections), no complaints [here|from me], i have no (problem|objection|issue|issues) with (that|it),
    [sure] why not, i don't see why not, (can't|i can't) argue with that, i couldn't agree more, couldn't be better, i don't mind if you do, i wouldn't say no,
    nothing (wrong with that|to change), no changes [needed], no doubt [about it], without a doubt, not bad, don't change (anything|a thing), there's nothing wrong,
    sure thing, for sure, by all means, of course, naturally, indeed, indeed it is, absolutely, most absolutely, affirmative, roger [that], ten four, copy that,
    you bet, you betcha, bingo, spot on, bang on, dead on, right on, right you are, righto, righty ho, ok (dokey|dokie|doke), fair enough, [it's a] deal, sounds like a plan,
    it sure is, it is indeed, yes (it is|i do|i am|i did|i have|i would|that's me|we are|it was|you can), that's (me|her|him|them|us), that it is, (that's|it's) true,
    i'm (happy|fine|ok|good|pleased|satisfied|cool|all right|comfortable) with (that|it|this), i (like|love) (that|it|the sound of that), i'd (like|love) that, i'd love to,
    i'll take (it|that), i'll go with that, i can (do|live with|make|work with) that, (that's|it's) a (yes|go), the answer is yes, i said yes, (hell|heck) yes, (hell|heck) yeah,
    all good, all (correct|right|in order), (the|those|these|all the|your) details (are|sounds) {good}, (the|that) {detail} is {good}, (those|they|both) are {good}, everything is in order,
    good to go, we're good to go, (good|great|nice) (job|work|stuff|idea|choice), well done, one hundred percent, a hundred percent, with pleasure, gladly, that's the (ticket|plan|idea),
    (that's|it's) the (right|correct) (one|{detail}), that's better, (much|even) better, now you've got it, there you go, that does it, makes sense, that makes sense, sweet, nice one, beautiful,
    fine by me, ok by me, good (for me|enough), that's good enough, if you would, if you could please, yes if you don't mind, yes if you please, i'm sure, i'm positive, i am certain, yes that one,
    that (will|would|should) do [well|it|the job|the trick], (that is|that's indeed|that is indeed) the case, (all of those|those|the|all the) details (check out|match|work [for me]), (correct|right|yes) on (all|both) counts, [all] (seems|looks) [to be] (in order|fine|good|ok|right), everything (seems|appears) to be (right|correct|fine|in order),
    [very] happy with (that|it), i couldn't have (said|put) it better [myself], (that's|you're) (right on the money|dead right|on point|bang on), (that's|it's) just (what i need|the thing|the job), that (would|will) be (lovely|great|nice) (dear|love|sir|mate), i'd appreciate (that|it), (that|it) (meets my needs|fits my schedule|fits the bill), you (have|got) (all the|the|my) (details|information|info) (right|correct),
    (that|the|this) (information|info|booking|reservation|order|plan|time|one) (is|sounds) {good}, (that|this) (time|date|day|one|plan) works [for me], i'm (in|down|game|all for it|on board|up for that), (good|fine|ok|great|perfect) (with|for|by) (me|us), i (said|told you) (that's|it's) (right|correct|fine), as i said yes, yes (that's|it's) not a problem, (that's|it's) no (problem|trouble|bother), nothing would suit me better, that (works|is fine) i (guess|suppose)
  carry_out: >-
    (take|charge|pay|send|book|post|ship|process|submit|file|arrange|sort|order|put) (it|that|them) [now|today|then|straight away|for me|for us],
    (take|charge) (it|that|the money|the payment) (off|from|out of|to) (my|the|that|the same|the usual|my usual) (card|account|visa|debit card|{thing}),
    take (it|that) (off|from|out of) (my|the) (card|account|balance|{thing}), (put|stick|pop) (it|that) on (my|the|that|the same|the usual) (card|account|bill|visa|tab|{thing}), (charge|debit|bill|use) (my|that|the same|the usual|my usual) (card|account|visa|{thing}),
    (run|put|push|send|ring) (it|that|the payment|the {thing}) through, (send|post|ship) (it|that|them) (over|out|off|along), (book|put|pencil|write|mark) (me|us|it|that) (in|down), set (it|that) up,
    get on with it, fire away, crack on, work away, do the (needful|necessary|honours), (go with|stick with|keep) that, (take|make|process) the (payment|booking|money)
  postponed: next (week|month|time), tomorrow, on friday, later, later on, (after|on) payday, at the end of the month, in a (few|couple of) days, another (day|time), after the xxx
  hold_back: >-
    (don't|do not) (take|charge|pay|send|book|post|ship|process|submit|arrange|order|touch) (it|that|them|anything|a penny|any money|the payment|my card|my account|the {thing}) [yet|now|just yet|today],
    (don't|do not) (charge|bill|debit) (me|us), (don't|do not) (run|put|push|send) (it|that|anything|the payment) through, (don't|do not) (book|put|pencil) (me|us|it|that) (in|down),
    don't you dare, don't even think about it, you're not (taking|charging|having) (it|that|anything|a penny), i'm not paying [that|it|a penny]
  weak_yes: >-
    i think so, i think so, i (think|guess|suppose|believe|reckon) so, i (guess|suppose), probably, i think (that's|it's) (right|correct|it), (that's|it's) probably (right|fine),
    more or less, pretty much, i'm (pretty|fairly) sure, (sounds|that's) about right, should be, most likely, close enough, as far as i know, if you say so, yes i think
  condition: >-
    [only] if (it's|that's|it is) (free|cheap|xxx|available|not xxx|under {number} dollars), [only] if (you|they|i|we) (can|have|get|do) xxx [xxx], [but] only if {request},
    (as|so) long as (it's|they|you|there's|i) xxx [xxx], (provided|providing|assuming) [that] (it's|you|they|there's) xxx, unless (it's|you|they|there's) xxx [xxx],
    on condition that xxx xxx, if there's no (fee|charge|xxx), if it doesn't (cost|take|xxx) [more|extra|long], as long as it's (free|ok|not xxx), if the {detail} is (right|ok|xxx),
    if my xxx (agrees|says so), depending on the {detail}, but not (yet|now|today|until friday|before {number}), once i (know|have|get) the {detail}, only (when|after) {request}
  no_word: no, no, no, no, no, nope, nope, no no, no sorry, no thanks, no thank you, actually no, no wait, wait no
  no: >-
    {it} is not [{very}] {good}, that's not (right|correct|it|true), isn't (right|correct), not (right|correct|good|ok|exactly|at all|that|that one|this one|true), not really, not really, {it} is [{very}] wrong, wrong,
    [that's the|you have the|you got the] wrong (one|{detail}), the {detail} is (wrong|not right|not correct|off), you (got|have) (it|that|the {detail}) [all] wrong, you are wrong,
    you (misheard|misunderstood) [me], you didn't (get|hear|understand) (it|that|me) (right|correctly), you made a mistake, there's (a mistake|an error|been a mix up), you're not listening,
    i don't (think|believe) so, i don't (think|believe) {it} (is {good}|works|will work), {it} (doesn't|won't|wouldn't) (work|do|suit me) [for me], {it} doesn't sounds {good}, {it} sounds (wrong|terrible|bad|off),
    {it} is (terrible|bad|no good|too (late|early|expensive|much|far|soon)), no good, {it} (won't|wouldn't|can't) be {good}, that's not going to work, that's not (possible|necessary),
    that's not what i (said|want|wanted|meant|asked for|need|ordered), i (didn't|never) (say|said|ask for|asked for|mean|agree to) (that|{value}), i don't (want|like|need) (that|it|this|that one|to),
    (i|we) (don't|do not) (want|wish|need) to (do|book|pay|send|confirm|xxx) (that|it|this), i (don't|do not) want to (go ahead|proceed), i don't want (you to|to) [do that],
    absolutely (don't|do not) [do that|book it|xxx], absolutely not, of course not, no way, not a chance, no chance, never, not on your life, (hell|heck|god) no, negative, by no means, out of the question, uh uh, nuh uh, no (sir|ma'am),
    not (now|yet|today|right now|at the moment|at this time|for now|this time), maybe (later|another time|next time), some other time, i'd rather not, i'd prefer not [to], better not, let's not, i'll pass,
    [please] don't, [please] don't (do|book|send|confirm|pay) (that|it) [yet], (don't|do not) (go ahead|proceed), (cancel|scratch|scrap|forget|undo|ignore|strike) that, stop, stop stop, never mind, forget it,
    i (disagree|refuse|decline|object), i (don't|can't) (agree|accept|confirm|approve) [that], i'm not (happy|ok|fine|good) with (that|it), i'm not interested, i can't (do|make) (that|it|friday), i've changed my mind,
    (i'm afraid|sadly|unfortunately|probably|i guess|i think) not, no (it isn't|it's not|i don't|i didn't|i'm not|i haven't), it isn't, that's not (me|mine|my {detail}|the one|the {detail}),
    (close|almost|nearly) but (no|not right), almost, not even close, way off, far from it, you've got it (backwards|mixed up), (it's|that's) the other way (round|around), (that's|it's) a no, i said no, neither, none of (those|them|that),
    that was (wrong|a mistake|my mistake), my (mistake|bad), i made a mistake, i (was wrong|misspoke), start (over|again), go back, thanks but no thanks, who said anything about {value}, where did you get that [from], no need,
    (nothing|none) (about|of) (that|it|this) is (right|correct|ok), (that's|it's) (hardly|far from|anything but|nowhere near|less than|not remotely|no longer) {good}, i never (agreed to|wanted|ordered|confirmed) (that|it|this), i doubt (it|that), (that's|it's) (right out|out|way out|all wrong|mixed up|a mistake|a problem|a typo), (that|it) (doesn't|does not) (look|seem|sound|feel) (right|correct|good|ok),
    (half|partly|partially|only half|almost|nearly) (right|correct), you (messed|mixed|screwed) (it|that|them) up, you've got the wrong (end of the stick|idea|person), (please|no) don't (book|send|pay|do|charge|xxx) (it|that|anything|me), i (hate|dislike|regret|reject) (it|that), i take (it|that) back, hold off [on that|for now], leave it [for now], (wait|hold on|hang on) that's (wrong|not right|not it), (one|a) (thing|detail) is (wrong|off), something's (wrong|off|not right)
  change: >-
    [actually] make (it|that) {value} [instead], [actually] [{can_you}] (change|switch|move|update) (it|that|the {detail}) to {value}, i meant [to say] {value}, actually {value}, {value} instead,
    [actually] {i_want} {value} instead, actually {i_want} {value}, actually {request}, it should be {value}, the {detail} should be {value}, it's {value} not {value}, not {value} [but] {value}, not (friday|{number}|tomorrow|on friday),
    {want_to} change (that|it|something|the {detail}), on second (thought|thoughts) [{value}|{request}], i'd (rather|prefer) {value}, {value} (would be|is|works) better, (let's|can we) (do|try|make it|go with) {value} instead,
    instead {request}, correction {value}, {can_you} make it {value}, wait {i_want} {value}, it's supposed to be {value}, {i_want} (a different|another) (one|{detail}), i've changed my mind {request}, sorry i (said|meant|mean|need|want) {value}, i said {value} not {value}, {value} (is no good|doesn't work|is wrong),
    {value} rather than {value}, (wait|hold on|hang on) (make it|i meant|it's) {value}, change of (plan|plans) {value}, (try|find|show me) (something else|a different one), it's actually {value},
    the {thing} should be [for] {value}, [i need to|{can_you}] (change|move|switch) (the|that) {thing} [{detail}] to {value}, sorry (make|change|book) (it|the {thing}) [for|to] {value}, i changed my mind [{i_want} {value}], actually (we're|it's|there are|i'm|is there) xxx {value}
  enough: >-
    that's all, that's all [for (now|today)], that's all i (need|needed|wanted), that (will|would|should) be (all|everything), that's everything, that's it for (now|today), i'm (good|fine|ok|all right) (thanks|for now|thank you), i'm good,
    i'm all (set|done|good), nothing (else|more|further) [for now|today], i'm (done|finished), we're (done|all set), i don't need anything (else|more), that's enough, i have (everything|all) i need, nothing, no more [questions|help]
  unsure: >-
    (that's|it's) [a bit|a lot|rather] (more|higher|dearer|later|sooner) than i (expected|thought|was expecting|was told),
    i don't know, i don't know, don't know, i don't know (that|it|which|yet|the {detail}|my {thing}|what it is|which one|offhand|off the top of my head|for sure|exactly|about that), [i'm] not [too|so|absolutely|exactly|100 percent|very|at all] (sure|certain),
    i'm not sure (about that|of the {detail}|which|if that's right|that's (right|correct)|what it is|to be honest|yet), i don't know if (that's|it's) {good}, i'm (unsure|uncertain|undecided|torn), maybe, perhaps, possibly, maybe maybe not,
    [i have] no (idea|clue), i've got no (idea|clue), i haven't [got] (a clue|the faintest [idea]|the slightest idea|the foggiest), not a clue, beats me, search me, who knows, (god|goodness|heaven) knows, your guess is as good as mine,
    [i] (can't|don't) (remember|recall) [it|that|the {detail}|my {thing}|which|exactly|right now], i (forget|forgot), i've forgotten [it|that|the {detail}], i forgot (it|what it is), it's slipped my mind, it escapes me, my mind's gone blank,
    i don't have (it|that|one|the {detail}|that information) [with me|on me|to hand|handy|here|in front of me], i haven't got (it|that|one) [with me|on me|to hand|here], i can't find (it|that|the number) [anywhere],
    i (couldn't|can't) (say|tell you|tell|be sure) [for sure], [it's] hard to (say|tell), (it|that) depends, [it] (could|might|may) be, i (haven't decided|can't decide) [yet], i haven't made up my mind, i wouldn't know, how (should|would) i know,
    i wish i knew, i was never (told|given one), good question, i'm in two minds, i'm on the fence, yes and no, i have my doubts, not that i know of, i'm not (positive|confident), i'd have to (check|ask|look), i can't think [of it],
    haven't got (it|that|one) [on me|with me|here], don't have (it|that|one) [on me|handy], (couldn't|can't) (tell you|say), i've (lost|mislaid|misplaced) (it|that), i left it (at home|in the car|at work), i don't (think i have|seem to have) (it|one|that), i'm (still deciding|not decided)
  while: >-
    a (moment|second|minute), a (moment|second|minute), one (moment|second|minute), (two|a few|a couple of|a couple|three) minutes, a (bit|little while|little time), half a (moment|minute|second), another (moment|minute|second), some time
  look: >-
    check, look, see, think, have a look, find (it|that|out|my {thing}|the {thing}), (get|grab) (it|that|my {thing}|my wallet|my glasses|a glasses), look (it|that) up, check (that|my {thing}|my calendar|the {detail}|my glasses), double check, ask my (wife|husband|partner|xxx), pull (it|that|over) up, dig (it|that) out, think about (it|that), write (that|this|it) down, go and (get|look|check) [it], pull over, put you on speaker,
    (open|load|bring up) (the app|my email|the xxx|it), (get|take|dig) my (card|wallet|{thing}) out, (go|run) (and|to) (grab|get|find|check) (it|that|one), (check|ask) with (my xxx|someone|her|him), (get|find) the (letter|paper|email|number), have a (think|quick look), (turn|put) (this|the xxx) (down|off|on), (get|answer) the door, work (it|that) out
  wait: >-
    (hold|hang) on [{while}], (hold|hang) on, wait [{while}], wait wait, [just] (a|one) (moment|second|minute) [please], one moment, two minutes please, just {while}, give me {while}, give me {while}, (give me|i need|i'll need|allow me) {while} [to {look}], (can|could) (you give me|i have) {while},
    {can_you} (wait|hold on|hang on|hold) [{while}|for {while}], (bear|bare) with [me] [{while}|for {while}], let me {look}, let me {look}, let me {look} [first|quickly|real quick], (i'll|i need to|i have to|i've got to|i'm going to) {look},
    (hold on|hang on|wait|one moment) (while|and|so) i {look}, [i'm] [still] (checking|thinking|searching), (i'm still|still|hold on i'm) looking, i'm [still] (looking for|getting|finding|trying to find|checking) (it|that) [now], i'm looking for my (wallet|glasses|card), let's see [here|now],
    hold the line, please hold, hold please, stand by, stay on the line, hold (your horses|that thought|up), hang (tight|about|in there), sit tight, [i'll] be right (back|with you|there), i'll be (back|with you) in {while}, [i] won't be (a moment|long|a minute|a second),
    it's (here|in here|in my wallet|around here) somewhere, i (have|had|have got) it (here|written down) somewhere, where (did i put|have i put) (it|that|my wallet|my glasses|my card), now where is it, it's in (my wallet|the other room|the car), (almost|nearly) (there|got it|found it), it's [still] loading,
    i'm not ready [yet], not so fast, (someone is|there's someone) at the door, i've got another call, don't (hang up|go away|go anywhere) i'm (looking|checking), i need (more|a little more|a bit more) time, excuse me (a|one|for a) (moment|second|minute),
    honey (where's|have you seen|can you grab|can you get|pass me|bring me) (my|the|our) (wallet|glasses|card|{thing}), honey what's (our|the|my) {thing}, [honey] (be quiet|shush|turn that down|not now) i'm on the phone, i'm on the phone, [sorry] i was speaking to (my xxx|someone else|my wife|my husband), sorry not you,
    (two|a few|a couple of) (secs|ticks) [please], just (checking|looking|a tick|getting it|finding it), give us {while}, (hold on|hang on|wait a minute|one moment) i'm (driving|getting my {thing} [out]|xxx|just xxx it), xxx (can you bring|can you pass|bring|pass|hand) me my (wallet|glasses), [xxx] (have you seen|where's|where are) my (wallet|glasses), (hold|hang) on (a tick|a moment) (love|mate|dear), i'm (pulling|bringing|looking) (it|that) up, (can|could) i (go and|just) (check|look|get it), (do|would) you mind (waiting|holding) [{while}], time out, i'm (coming|getting there|working on it)
  again: again, again, once more, one more time, again slowly, a bit slower, more slowly, louder
  repeat: >-
    pardon, pardon me, [i] beg your pardon, what, sorry what, huh, come again, say (again|what), you what, sorry, excuse me, what was that [again], what's that, what did you (say|ask) [again], what was (the question|the last (part|bit)|that last (part|bit|one)|that {detail} again),
    [{can_you}] repeat [that|it|yourself|the question|that for me|the last (part|bit)|what you said|the options|the {detail}], [{can_you}] (say|read|explain) (that|it|this|the {detail}) {again}, {can_you} (go over|go through|tell me) that again, run that (by|past) me again, again [please], (one more time|once more|once again),
    i (didn't|couldn't|can't|don't) (hear|understand) [you|that|what you said|the question|a word|a thing|you very well], [i] (didn't|couldn't) (catch|get) (that|it|what you said|the last (part|bit)|all of that|the {detail}), i missed (that|what you said|the last (part|bit)|the question), i couldn't make that out,
    i can't hear [you|anything|a thing], {can_you} speak (a little|a bit) (louder|slower|more slowly|more clearly), i can (barely|hardly) hear [you], you're (breaking up|cutting out|cutting in and out|too quiet|very faint|speaking too fast|going too fast), you (cut out|broke up|dropped out|went quiet) [there|for a second], (my phone|the line|the call|the signal|it) (cut out|dropped|broke up|went dead|cut off) [there|for a moment],
    (the|this) (line|connection|signal|reception) is (bad|terrible|breaking up|poor|crackly), [it's a] bad (line|connection|signal), i lost you [there|for a second], you lost me, [{can_you}] (speak up|speak louder|slow down|speak more slowly|speak slower), louder, slower, (that was|that's) too (fast|quick),
    what do you mean [by that], i don't (follow|get it), i'm (confused|not following), i wasn't (listening|paying attention), what were you saying, you were saying, what are you (saying|asking|speaking about), can i hear (that|it) again, i'm not sure (what you (said|mean)|i heard you|i understand|i follow), i don't know what you (mean|said),
    that (made|makes) no sense, are you [still] there, hello are you there, hello hello, can you hear me, would you mind (repeating that|saying that again), did you say something, the what, my what, which what, what was it you (said|wanted|asked),
    [{can_you}] read (that|it) back [to me] [again], (sorry|pardon) (which|what) ({detail}|one) [was that], (which|what) {detail} (did you say|was that again), i didn't (get|catch|hear) (any|all|most|half|the end|the start) of (that|it), i (didn't|couldn't) quite (catch|hear|get) the ({detail}|xxx), [{can_you}] spell (that|it) [out|for me], say (that|it) (slower|louder|slowly), what were the (options|choices) [again], (it|you|that) (was|were|sounded) (garbled|muffled|all crackly), i (got|was) cut off, we got cut off, there's (static|an echo|too much noise) [on the line], i have no idea what you (said|mean|are saying), who's (this|that), (i'm|so) sorry
  excuse: i'm on my (mobile|cell|cell phone), i'm (driving|in the car|on a train|outside), it's (noisy|loud|very noisy) [in] here, the (dog was barking|baby was crying|baby's crying|xxx is xxx), a truck went by, i'm (hard of hearing|a bit deaf), my english is not (good|great), i was distracted
  because: because, because, sorry, you see, only
  reason: >-
    {reason_subject} (is|was|has been) [not|never] (xxx|xxx xxx|a xxx|my xxx|in the xxx|at the xxx|here|with me),
    (it's|that's|he's|she's|they're|we're|i'm) (not|never been|not been|always been) (xxx|xxx xxx|my xxx|on the xxx),
    {reason_subject} (never|didn't|doesn't|won't|can't|haven't|hasn't|always|usually) xxx [it|that|me|us|one|the xxx],
    {reason_subject} (never|didn't|don't|haven't) (say|said|tell me|told me|get one|got one|ask|asked|look|see it|do that),
    {reason_subject} (isn't|wasn't|aren't) (xxx|mine|here|there|working|me|the xxx), (nobody|no one|somebody) xxx [it|me],
    (there's|i've got|we had) (no|a|nothing on the) xxx, {reason_subject} xxx [it|that|the xxx|{word} {word}]
  reason_subject: i, i, we, he, she, they, it, that, you, my xxx, the xxx, the {thing}
  human: >-
    an agent, an agent, a (human|person), a (real|live) (person|human|agent), a human being, someone, someone (real|else|in charge|who can help|in xxx|from xxx|there), (a|your|the) manager, customer (service|services|support|care), a customer service agent,
    a member of (staff|your team|the team), one of your (staff|people|agents|team|colleagues|advisors), an employee, a colleague, the (agent|front desk|help desk), anyone, a (human|live) agent, (tech|technical) support, reception
  ask_person: >-
    {want_to} speak (to|with) {human}, {want_to} speak (to|with) {human}, {want_to} speak (to|with) {human}, [{can_you}] (put me through|transfer me|connect me|pass me|switch me|put me on|hand me over|send me|forward me|patch me through|transfer my call) to {human},
    [{can_you}] connect me with {human}, [{can_you}] (get|give|find) me (an agent|a human|a real person|a live person|your manager|a manager|customer service), {i_want} (an agent|a human [being]|a real person|a live (person|agent)|a manager|customer service),
    is there (someone|anyone|a person|a human|an agent|a real person) [there] (i can|i could|to) speak (to|with), {want_to} be (transferred|connected|put through) [to {human}], {want_to} (reach|get through to|deal with) {human}
  person: >-
    {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, agent, agent, agent agent [agent], [a] human [being], [a] (real|live) (person|human|agent), an agent, manager, customer (service|services|support), customer service agent,
    speak (to|with) ({human}|agent|human), put (a human|a person|someone|an agent|your manager) on [the phone|the line], (transfer|connect) me, put me through, i don't want to speak to a robot, i'm (sick|tired) of speaking to a robot, {i_want} a (person|human) not a robot, no more robots,
    is (there a human|a real person|an agent|a manager|a human) (available|there|free), can (a human|a real person|an agent|a person) help me, i need help from {human}, why can't i speak to {human}, isn't there (someone|a human|a person) i can speak to, any chance of [speaking to] a (human|real person), escalate this,
    (i need|i want|give me|get me|i'd like) a person, person please, real (person|people|human) please, {want_to} speak to (xxx in xxx|the xxx department|the xxx team|a xxx agent|real people), (have|get) (someone|an agent|a human) (speak to|call) me, (operator|agent|human) (please|now), i'd (rather|prefer) (a human|a real person|an agent), i (can't|don't) understand let me speak to {human}
  complaint: this is (terrible|not working|going nowhere|stupid), for (god's|heaven's|goodness) sake, you're (terrible|not helping|no help), i've had enough, come on, ugh, enough of this, i'm (fed up|getting frustrated), this is too (complicated|hard)
  about: about (my|this|a) {thing}, about (this|it|that), instead, not a robot, who can (help|xxx) [me], because {request}, regarding xxx, as soon as possible, directly, in xxx
  goodbye: >-
    bye, bye, bye, bye, good bye, good bye, bye bye, bye (now|then|for now), (never mind|forget it) bye, see (you|ya) [later|soon], (speak|speak to you|catch you) (later|soon), take care [now], have a (good|nice|great) (day|one|evening|night|weekend|afternoon), good night, ta ta, ta ra,
    i'll (call|ring|phone) [you] back [later|tomorrow|another time|some other time], i'll (call|try|ring) [again] (later|tomorrow|another time|another day), let me call [you] back [later], i'm going to (hang up|call back later|go now), i'm hanging up [now], i'll hang up now, [i] (have|need|have got|got) to (go|run|dash) now, i (have|have got|got) to (go|run|dash), i must (go|dash), i'd better go,
    [please] (end|finish|terminate|disconnect) (the|this) call, hang up, you can hang up [now], i want to (hang up|end (the|this) call), i'm (off|leaving) now, enjoy (your|the rest of your) (day|evening), i give up bye, i'll have to call [you] back, (nice|good) speaking to you bye,
    (thanks|thank you|ok|that's it) [and] (bye|good bye), (gotta|got to) (go|run|dash), i'll (leave it there|let you go) [bye], i'm (done|finished) [here] bye
  question: >-
    what's (the|their|its|your) (address|phone number|price|{detail}|rating|xxx), (can|could) you (tell|give|get|send) me (the|their) (address|phone number|{detail}|xxx) [and (the|their) xxx], how much (is it|does it cost|will (it|that) (be|cost)|is the xxx), how long (will|does) (it|that|the xxx) take,
    (do|does|will) (they|it|you|the xxx) (have|serve|allow|offer|take|include) xxx [xxx], is (it|there|the xxx) [a] xxx [xxx], where (is it|are they|is the xxx) [located], when (will|does) (it|the xxx) (arrive|leave|open|xxx), what (kind|type|sort) of xxx (is it|do they xxx), which xxx (is it|does it xxx [from|at]),
    (can|may) i (have|get|know|bring) (the|their|a|my) ({detail}|xxx), (i'd like|i want|i need) to know (the {detail}|if they (have|xxx) xxx|whether it's xxx|how much it is), [please] (tell me|let me know) (the {detail}|if (it's|they have|there is) xxx|where it is), are (they|there|xxx) xxx, what time (is it|do they xxx), how (expensive|far|many xxx) (is it|are they),
    what (number|xxx) (can|should|do) i (call|use|xxx) [to (contact|reach) them|if i xxx], (can|do) they (do|xxx) xxx [xxx], how much (will|do) i (pay|owe) [for (a|the|one) (night|xxx)], what xxx (can|should) i xxx if i (want|need) to xxx [them], i'm wondering if (they|it|the xxx) (has|have|is) xxx, what's their (contact|phone) number
  request: >-
    {i_want} (a|an|some|the) {thing} [for {value}], {want_to} (book|pay|check|order|make|find|track|report|renew|xxx) (a|my|the) {thing} [for {value}], {can_you} (book|send|check|find|block|xxx) [me] (a|my|the) {thing}, (search|find|look) [xxx] [for] xxx [xxx], i'm looking for (a|an|some) xxx [xxx] [in the xxx],
    my {thing} (is not working|hasn't arrived|was stolen|is late|is broken|didn't xxx|won't xxx|is xxx), i (haven't|never|didn't) (received|got|get|xxx) (my|the|a) {thing}, i'm calling about (my|a) {thing}, i (lost|have a problem with|have a question about|need help with) my {thing}, (how|what) about {value}, {i_want} {value}, i can't (log in|xxx|xxx my {thing}), send {value} to xxx,
    i'm looking (for|to xxx) [a|an|some] (xxx|cheap xxx|xxx food|restaurant|place|somewhere) [that xxx xxx|in the xxx|to xxx], (a|an) (xxx|cheap|expensive) (xxx|one|restaurant|hotel) [in the xxx [part of town]|that xxx xxx], [please] (give|get|send|find|show) me (a|the|their) (number|phone number|xxx|{thing}) [to call],
    (we're|i'm|we'll be) (going|leaving|coming|arriving|staying) (to|from|on|at|in) {value}, i'd like (a|an|to find a) xxx xxx [xxx], i (also need|also want|was wondering about|am interested in) (a|the) {thing}, i don't care (about the xxx|which), [please] (make|book) (a|the) {thing} for {value}
  word: >-
    xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx xxx, xxx xxx, xxx xxx, the, the, the, a, a, of, of, to, to, and, and, in, in, that, that, that, it, it, is, is, was, we, we, you, you, i, i, they, this, for, on, with, as, at, so, be,
    have, are, will, would, do, can, our, your, my, there, all, very, about, from, some, more, what, how, when, because, then, like, been, had, got, get, go, going, see, know, you know, i think, i mean, that's, it's, we're, i'm, you've, we've, i'd, let,
    one, three, time, now, up, out, back, well, much, by, me, us, make, take, say, said, look, work, done, thing, way, call, continue to, good xxx, great xxx, absolutely xxx, not xxx, don't xxx, later xxx, again xxx, right xxx, i'd love to xxx
  other: >-
    (the|my|your) (xxx|{thing}|xxx xxx) (was|were|has been) {good}, (the|my|your) (xxx|{thing}|xxx xxx) was {good} [yesterday|last time], {claim} or not,
    i (don't|do not) (want|need|wish) to speak (to|with) (anyone|someone|a person|an agent),
    you're (the best|great|a star|xxx),
    [{can_you}] speak (to|with) me in (spanish|french|xxx), (can i|let me|{want_to}) speak (to you in xxx|in xxx|xxx), (are you|tell me if you are|is this) (a human [being]|a real person|a person|a robot) or (a robot|a human|not), (who is|ask|email|tell|call) (my|the) (manager|agent), i'm still waiting [for (it|my {thing}|a xxx)], it won't let me xxx [my {thing}], (can|may) i hold (a|my|more) xxx, get hold of (a|my) xxx,
    (the|a|my) (repeat|line|phone|signal|wait) xxx,
    hold the (xxx|onions|mayo), wait (times|time) (is|are) xxx, (two|three|one) (minutes|minute|second) (late|early|long|away|ago|xxx), i'm the (xxx|account) (manager|agent), (none|no one) of (my|the) xxx (is|are|xxx) xxx,
    (thanks|thank you|hello|hi) agent, what (xxx|type of xxx|{detail}|time) is that, what's that (xxx|for|going to cost|xxx to), i'm (leaving|going|off) (from xxx|to xxx|on friday|{value}), i'd (love|like) to (xxx|eat|go to|have) [a|some] xxx, is that (a good|the right|the correct) (xxx|{detail}), (will|would) (friday|xxx|that) (work|be (ok|fine|possible)), i (wonder|was wondering|need to know|want to check) (if|whether) (that's|it's) (right|correct|ok), who says that's (right|correct),
    is (that|it|this) (right|correct|ok|good|fine|all right|true|confirmed), (was|would) that (right|be ok|work|be all right), does (that|it) (work|sounds right), are you sure, is (friday|xxx|{number}) (ok|fine|good|all right|possible), is the {detail} (right|correct), (can|could) you confirm (the|my) ({detail}|{thing}), did you get (that|it), what if i say yes, do i (have to|need to) (say yes|confirm|agree), should i (go ahead|confirm), how do i know (it's|that's) (right|correct),
    right (away|now), {request} right (away|now), (turn|on the|to the|my) right [xxx], right (next to|by|after|before|in) the xxx, the (correct|right) ({detail}|{thing}) is {value}, what's the (correct|right) {detail}, {want_to} correct (my|the|a) {thing}, i have (a|the) right to xxx, {want_to} (pay|appeal|dispute) (a|my|the) [parking] fine, i got a fine, fine dining, (how much is|what about) the fine,
    [{can_you}] make sure (it's|that|the|they|you) xxx [xxx], {want_to} (make|be) sure (it's|that|the) xxx [is (ok|right|correct)], {i_want} a (good|nice|great|perfect|cool) (xxx|place|one|restaurant|hotel), (good|great) xxx [xxx], (what's|where's) a good xxx, my xxx (is|was) (fine|ok|good) but {request}, {want_to} (confirm|check) (my|the|a) {thing}, exactly {number} [dollars], at {number} exactly, how does (it|that|this) work, i work (on friday|at xxx|in xxx), it works (sometimes|on my xxx),
    (that|it|this) is (xxx|a xxx|my {thing}|the xxx|for xxx|xxx xxx), that sounds xxx, that (will|would) be (xxx|{value}), that was {value}, i (think|guess|believe) (it's|it was) {value}, you (are|have|got|said) xxx, i am (xxx|in xxx|at xxx|a xxx), i do xxx [xxx], (he|she|they|my wife|my xxx) said (yes|no|ok|it was fine), go to xxx, let's (say|try) {value}, i (like|love) xxx, do (you|they) xxx, i see, interesting, wow,
    {i_want} (a|an) xxx with no (sugar|milk|xxx), (a|an|one) xxx [xxx] no (sugar|ice|onions|xxx), no (sugar|milk|ice|onions|smoking|stops), (there's|i have|i've got|there was) no (xxx|signal|money|internet|power|hot water|{thing}), no one (came|called|answered|told me|showed up), no (later|more|earlier|less) than {value}, no (preference|particular xxx), why not {value}, why (is|was|has) (my|the) {thing} not xxx, i was (charged|sent|given) the wrong (amount|xxx), (what's|something is) wrong with my {thing}, i can't come so cancel [it], don't forget (the|my|to) xxx, {want_to} change my {thing}, {want_to} stop (a|my) {thing}, the (next|last) stop, non stop, i don't mind, any (xxx|one|time) (is fine|will do),
    i don't know why (my|the) {thing} (is xxx|was xxx|isn't working), (do|would) you know (the|if|when|where) xxx [xxx], {want_to} know (my|the) {detail}, i (forgot|can't remember) my (password|pin) {can_you} reset it, (remember|remind me) to xxx, any idea (when|why|how) xxx xxx, i don't understand (my|this|the) (bill|charge|statement|xxx), i have (it|that) here [it's {value}], (found|here) it is {value}, may, (in|the third of) may,
    (i|we|the kids|my wife|they) can't wait [to xxx|for (it|the {thing})], xxx [please] (i|we|the kids) can't wait, it can't wait, i've been (waiting|on hold) for (weeks|ages|an hour|{number} (days|minutes|weeks)), i'm [still] waiting for (my|a|the) {thing}, (put|place) (my|the) {thing} on hold, (put|there's) a hold on my {thing}, [{can_you}] hold (my|the|a) (mail|table|room|{thing}) [until friday], how long (is the wait|do i have to wait), what's the (wait|waiting) time, i can't wait (that long|until friday|any longer), (it|that) can wait, the (wait|waiting) list,
    the second [one|option|of march], (a|my) second (card|xxx|{thing}), one, two, (in|about|every|for|after) (three|three three|two) minutes, (one|two|three) (minute|minutes) (past|to|after) {number}, (a|one) last minute xxx, at the moment {request}, it (takes|took) a (minute|moment|while), a minute ago, let me (have|get|book|order|pay) (a|the|some) xxx, let me know (when|if) xxx xxx, (check|look up) my (balance|{thing}), give me (a|the|two|one) (xxx|{thing}), second (class|floor|street), twenty second,
    [{can_you}] repeat (my|the|my last|the last|the same|last week's) (prescription|order|payment|delivery|booking|transfer), [{i_want}] a repeat (prescription|order|xxx), (make it|does it) repeat (every|each) (week|month|friday), (order|book|pay|send|do|try|play) (it|that|the same) again, (it's|my {thing} is) (broken|late|down|xxx) again, my (internet|power|wifi|xxx) (keeps cutting out|cut out|dropped|is down) [again|last night], i (didn't|never) (get|hear) (my {thing}|a xxx|back from you|about my {thing}), i missed (my|the|a) (flight|delivery|payment|bus|appointment|xxx), one more (ticket|night|person|xxx|thing), what (else|time|day|about it|xxx), what do you (have|recommend|suggest), sorry to (bother|trouble) you, sorry (i'm late|for the wait), i heard (you|that|they) xxx xxx,
    i don't (need|want) (an agent|a human|a person|a manager|to speak to {human}|to be transferred), no need (for an agent|to (transfer me|put me through|speak to {human})), (don't|do not) (transfer me|put me through|connect me) [to {human}], i'd rather not speak to {human}, (the|your|an|my) (agent|manager) (told me|said|promised|was|gave me|sent|xxx) [xxx] [xxx], i (spoke|talked|was speaking|already spoke) (to|with) {human} [yesterday|last week|earlier|about it], (someone|a person|customer service) (told me|called me|said|stole my {thing}|used my {thing}|xxx my xxx),
    (one|a single|per|just one|another|the same|for one) person, (a table|a room|a ticket|{i_want} a table) for (one|a|one more) person, in person, (my|a|the) (travel|estate|insurance|booking|letting|tour|mobile|network) agent [xxx], {i_want} a (travel|estate|real estate|insurance) agent, are you (a real person|a human|human|a robot|real|a person [or a robot]|an agent), (am i speaking (to|with)|is this) (a real person|a human|a robot|a person|an agent|customer service), i'm (an agent|a manager|the manager|a person|a xxx agent), human resources, (do|will) i (need|have) to speak to {human}, what are (the|your) customer service hours, your customer service is (terrible|great),
    transfer (money|{number} dollars|it|my xxx) to (someone|someone else|xxx|my xxx|another person), connect (me to|my) (the internet|wifi|xxx), (can|will) someone (come|deliver|pick up|fix|collect|xxx) [it|my xxx], {i_want} someone to (fix|clean|come|xxx) [my xxx], (it's|this is) for someone else, add (a|another) person [to my {thing}], do you speak (english|french|xxx), {want_to} speak about my {thing}, i need help, help, can you help [me], {i_want} an appointment with (a doctor|the xxx|an agent), the (contact person|person's name) is xxx, live (music|xxx), {want_to} (see|find) a (doctor|dentist|xxx),
    {want_to} buy (a|some|two) xxx, buy, by (friday|tomorrow|{number}|card|phone|train|the xxx), [please] don't (hang up|go|end the call) [on me|yet], (you|they|he) hung up on me, i'm not (done|finished|hanging up|saying bye) [yet], before (i go|you go|i hang up|we say bye) {question}, i (have|need|want) to go to (xxx|the xxx|work) [on friday], i (have|need) to (go|leave) (on friday|at {number}|tomorrow|by {number}), (can|could|will) (you|someone) call me back, (i'm calling|i was told to call) back about (my|a) {thing}, (should|can) i call back later, (later|later today|a later xxx|something later), (a|one|the) (good|last) night xxx, see (you|if you) (have|can) xxx, take care of (my|the|this) {thing}, the end of (march|the month), (end|close|cancel) my (contract|subscription|{thing}), how do you say bye in xxx, a bye (week|law), it took so long, good friday, have a nice xxx for me,
    (xxx|a xxx|the xxx|my xxx|cleaning|travel|secret|free|user) agent, (who|what|where) is the (agent|manager|person) [of|for|at] [this|the|my] xxx, (the|my) (agent's|manager's) (name|number) [is xxx], agent (number|code|xxx) {number}, (my|the) manager (needs|wants|has|xxx) xxx, {want_to} speak (to|with) my (wife|husband|doctor|xxx|xxx) [first|about it], human xxx, (someone|a person) (is|was|has|will) xxx, the xxx (agent|manager) (is|was) xxx,
    (the|a|my) {good} (xxx|{thing}), (i|we|they|you) xxx (it|that|so), xxx (is|was) xxx, (the|my) (xxx|{thing}) (doesn't|won't|didn't) (work|xxx|start|open), (the|my) (xxx|{thing}) (is|was) not (working|xxx|here|there), no (sugar|milk|ice|onions|cream|cheese|salt|sauce|nuts) [please|thanks|in it], yes or no, (it|that|my xxx) was (working|xxx) (fine|ok|great) (yesterday|before|until xxx), (did you say|so that's|was that|you said) {value} [right|is it|correct], that's (expensive|weird|odd|strange|funny|interesting|a lot|a shame|news to me|why i'm calling|the problem|the question),
    i will (discuss|xxx|explain|pay|do) (it|that|xxx) later, (later|earlier) in the (call|day|week), {want_to} be transferred (xxx|money), (the|my) (money|funds|xxx) (was|to be|should be) transferred to my {thing}, i (don't|do not) have (much|enough|any|that much) (money|time|xxx), (maybe|perhaps) you can (help|tell) me, go ahead (is what|of|xxx), what happens (if|when) i (don't|do not|xxx|confirm|agree|say yes) [pay|xxx]
  claim: >-
    {it} is [{very}] {good}, that's (right|correct|it|fine|ok), {it} (works|will work|sounds {good}|would be {good}), you (got|have) (it|that) right, you are (right|correct), i (agree|can confirm|want that), the {detail} is (right|correct)
  denial: >-
    i (don't|wouldn't|can't|didn't) (think|say|believe), i don't (think|believe|feel|reckon) [that], i doubt [that], i never said, it's not true that, no way, i'm not (saying|convinced), don't (assume|tell me)
  doubt: >-
    i'm not (sure|certain) [if|that|whether], i don't know (if|whether), i can't (tell|remember|say) (if|whether), maybe, perhaps, i wonder (if|whether), who knows if
  hearsay: >-
    what if, (do|did) you (think|say|mean), are you (sure|saying), how do (i|you) know, (he|she|they|my xxx) (said|says|thinks), (can you check|let me know|tell me|i need to check) (if|whether), make sure, i hope, suppose, why do you (think|say), i thought
  unsaid: >-
    i (didn't|never|did not) (say|said|mean), i'm not (saying|ready to say), don't say, (why|when) did you say, who said, what (does|do you mean), how do you (say|spell), before (i|we|you) say, (he|she|they|my xxx|my husband|my wife) said
