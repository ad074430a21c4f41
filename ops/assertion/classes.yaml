# Words that play the same part around a mention, written as tokens. A word is in the first class that lists it.
# `endings` sort the other words. The other keys name classes, as `sayagain.assertion.frames.Vocabulary` explains.
en:
  endings: [ing, ed, ly, ss, s, er, est, tion, ment, y]
  openers: [but, because, if, speaker, speaker_will, speaker_would, speaker_is, speaker_has, other, other_is, it_is]
  leading: [the, preposition, to, for, of]
  replying: [filler, assent, no, sorry, just]
  plain: [filler, assent, please, the, a, my, preposition, to, for, and, about, just, it_is, want, speaker, speaker_would]
  classes:
    filler: uh um umm er erm ah eh hm hmm oh well hi hello hey like anyway basically honestly mate sir madam maam dear
    assent: yes yeah yep yup sure ok okay alright aye certainly definitely absolutely
    please: please thanks thank cheers kindly ta
    sorry: sorry apologies pardon excuse oops whoops shoot
    speaker: i we
    speaker_will: ill lets
    speaker_would: id wed
    speaker_is: im
    speaker_has: ive weve
    me: me us myself ourselves mine ours
    my: my our
    you: you youre youve youd youll
    your: your yours
    other: he she they someone somebody everyone everybody people anyone anybody
    other_is: hes shes theyre theyve hed theyd theyll
    them: him her them his their hers theirs
    it: it that this these those there
    it_is: its thats theres itll thatll itd thatd
    the: the
    a: a an some another
    any: any anything something anywhere somewhere
    every: every each per apiece all always usually normally often generally typically sometimes regularly daily weekly monthly
    not: not never dont doesnt didnt cant cannot couldnt wont wouldnt shouldnt isnt arent wasnt werent havent hasnt hadnt aint
    no: no nope nah
    none: nothing none nobody neither nor hardly barely scarcely zero without
    and: and plus
    or: or either versus
    but: but though although however except whereas yet
    because: because cause cos so since
    if: if unless provided providing assuming suppose supposing whether until once whenever depending imagine otherwise
    wh: what whats how hows why where wheres whereabouts who whos whose when whens which
    is: is are am be
    was: was were been had did used
    has: has have do does
    can: can could may
    will: will would shall going gonna
    should: should must supposed ought meant
    might: might maybe perhaps possibly probably guess guessing tempted leaning toying considering contemplating debating
      unsure undecided tentatively pencil roughly approximately ish torn hypothetically theoretically eventually someday
    to: to
    for: for
    of: of
    preposition: in on at from with into onto near via by as
    about: about around regarding re
    limit: before after over under above below beyond past least most latest earliest maximum minimum max tops between till
      within than up
    more: more less extra fewer later earlier higher lower half twice double times minus off further
    too: too way far overly
    just: just only simply merely really actually also still even exactly
    want: want wanna need prefer wish love fancy require hoping looking keen interested desire
    wants: wants needs prefers likes loves
    choose: take go make put set pick choose select use try stick settle opt keep give send get bring add book order reserve
      schedule arrange find search show pay buy grab
    said: said told mentioned suggested recommended claimed promised offered advised warned asked quoted heard read saw
      thought wrote texted emailed reckoned insisted
    says: says tells thinks reckons suggests recommends claims insists keeps swears mentions believes shows reads lists
    say: say saying tell telling ask asking mention hear think thinking believe reckon know remember wonder wondering curious
      curiosity explain mean means understand
    did: got went came took gave made paid bought sold sent spent left kept found lost ran drove flew grew met ate drank won
      became began broke fell sat stood wore built caught chose felt held knew rode slept spoke stole taught threw woke
    done: gone taken given seen done eaten driven forgotten written chosen
    ago: ago yesterday last previous previously formerly former earlier already originally back old recently lately ever once
    now: now today tonight currently current asap immediately straight
    span: day days week weeks month months year years hour hours minute minutes night nights weekend weekends decade ages time
    kin: wife husband partner spouse mother mom mum father dad son daughter brother sister cousin aunt auntie uncle niece nephew
      grandma grandpa gran nan granny grandad grandmother grandfather grandson granddaughter parents kids kid children child
      baby toddler family boyfriend girlfriend fiance fiancee ex law missus hubby wifes husbands sons daughters brothers
      sisters mums moms dads
    person: friend friends neighbour neighbor neighbours neighbors colleague colleagues coworker coworkers boss manager
      roommate flatmate landlord buddy pal guy guys lady man woman bloke fellow chap girl boy doctor nurse driver agent rep
      accountant lawyer teacher mechanic technician engineer salesman receptionist advisor adviser tenant
    source: website site app email letter leaflet flyer brochure ad advert sign menu screen message text paper news radio tv
      review reviews article statement receipt
    endearment: honey sweetie darling sweetheart babe love
    pet: dog cat puppy kitten
    good: good great fine perfect lovely nice ideal brilliant excellent wonderful fantastic super grand awesome best better
      convenient suitable suits suit works handy smashing cool terrific spot right correct happy
    bad: bad terrible awful horrible dreadful useless hopeless ridiculous rubbish nightmare disaster wrong worst worse mistake
      impossible awkward tricky tough difficult hard steep pricey rich joke joking kidding crazy insane absurd outrageous
      robbery overkill waste pain busy slammed swamped hectic packed chaos
    refuse: skip avoid forget scrap ditch drop quit stop pass refuse hate dislike loathe regret spare scratch nix rule ruled
      declined rejected refused allergic sick tired fed
    terms: cost costs price fee fees charge charges penalty include includes included cover covers involve difference happens
      happen affect mean worth policy
    available: available availability free open possible slot slots opening chance
    talk: question idea problem story point matter deal guess
fr:
  endings: [aient, ait, ais, ées, ée, és, é, er, ez, ons, ent, ir, re, s, e]
  openers: [but, because, if, speaker, other]
  leading: [the, preposition, to, for, of]
  replying: [filler, assent, no, sorry, just]
  plain: [filler, assent, please, the, a, my, preposition, to, for, of, and, just, want, speaker]
  classes:
    filler: euh heu hum ben bah bon eh ah oh alors voilà bonjour bonsoir écoutez madame monsieur tiens hein
    assent: oui ouais ok accord volontiers
    please: plaît plait merci svp prie
    sorry: pardon désolé désolée excusez oups mince zut
    speaker: je j on nous
    me: me m moi
    my: mon ma mes notre nos
    you: vous tu te t
    your: votre vos ton ta
    other: il elle ils elles quelquun gens
    them: lui leur leurs eux son sa ses se s
    it: ça ce c cela cet cette ces y
    the: le la les l
    a: un une des du
    every: chaque chacun chacune tous toutes toujours habitude souvent normalement généralement parfois
    not: ne n pas jamais
    no: non nan
    none: rien aucun aucune sans ni personne guère
    and: et puis
    or: ou soit
    but: mais pourtant sauf cependant
    because: parce car donc puisque comme
    if: si sinon condition supposons imaginons admettons selon dépend lorsque dès
    wh: comment quand où combien quel quelle quels quelles quoi pourquoi
    that: que qu qui dont
    is: est suis sommes sont êtes être
    was: était étais étaient avait avais avaient avions été eu
    has: ai a avons avez ont avoir
    can: peux peut pouvez pourriez pourrais pourrait pouvons puis
    will: vais va allons sera serons serait ferai irait ira
    should: dois doit faut faudrait devrais devrait devait faudra
    might: éventuellement probablement hésite envisage priori environ tenté tentée doute
    to: à au aux
    for: pour
    of: de d
    preposition: en dans sur avec par vers chez depuis
    limit: avant après jusqu entre maximum minimum max tard tôt partir delà
    more: plus moins moitié double fois
    too: trop
    just: juste seulement simplement vraiment aussi encore bien surtout
    want: veux voudrais voudrait aimerais aimerait souhaite souhaiterais désire préfère préférerais besoin cherche
    choose: prends prend prendre prendrai mettez mettre faites réservez notez envoyez donnez choisis pars partons allez
    said: dit parlé conseillé proposé promis annoncé entendu lu vu raconté recommandé déconseillé
    says: pense veut trouve prétend paraît conseille indique affiche
    say: savoir demande demandais dire sais crois curiosité question
    did: pris fait mis reçu perdu vendu venu venue allé allée payé
    ago: hier dernier dernière déjà ancien ancienne autrefois époque passé passée
    span: jour jours semaine semaines mois an ans année années heure heures minutes nuit nuits
    kin: femme mari mère père maman papa fils fille frère sœur soeur cousin cousine oncle tante neveu nièce parents enfants
      conjoint conjointe copain copine blonde chum belle beau ex
    person: ami amie amis voisin voisine voisins collègue collègues patron patronne conseiller conseillère médecin vendeur
      technicien propriétaire dame
    source: site appli mail courrier lettre pub brochure écran message télé radio
    endearment: chéri chérie
    good: parfait bonne idéal super impeccable nickel génial convient conviendrait arrange marche mieux correct
    bad: nul nulle impossible horrible affreux cher chère compliqué galère cauchemar erreur pire blague arnaque exclu mort
    refuse: oubliez laissez évitez éviter refuse déteste arrêtez marre gardez regrette renonce
    terms: coûte coût prix frais tarif supplément compris inclus couvre différence
    available: disponible dispo libre possible place reste moyen
