# French wording for the model of replies. utterances.py explains the patterns, and composes the parts.
governors: pas si mais parler

same:  # The words on the right are read as those on the left. Speech often drops "ne", so it is never read.
  "": ne n heu euh hum ah oh bah ben beh juste vraiment franchement simplement donc putain
  je: j
  ce: c cet cette
  ça: cela ceci
  que: qu
  de: d
  me: m
  te: t
  le: l la les
  un: une 1
  mon: ma mes notre nos
  votre: vos ton tes
  quel: quelle quels quelles
  je suis: chuis chu
  je sais: chais
  oui: ouais ouaip ouep voui wi yes
  non: nan nope
  pas: guère
  ok: okay oké okey
  de accord: dac dacc daccord
  super: >-
    génial excellent formidable impeccable impec nickel magnifique merveilleux top extra parfaite idéal chouette
    fantastique superbe épatant
  exact: exacte exacts exactes
  correct: correcte corrects correctes
  bon: bons
  absolument: totalement entièrement complètement carrément certainement assurément
  exactement: précisément
  faux: fausse incorrect incorrecte inexact inexacte erroné erronée
  mauvais: mauvaise
  nul: ridicule inacceptable inadmissible insupportable pénible
  sûr: sûre certain certaine
  désolé: désolée navré navrée
  trompé: trompée
  prêt: prête
  semble: paraît parait
  pouvez: pourriez peux pourrais
  veux: voudrais souhaite souhaiterais aimerais désire exige voulais
  parler: discuter causer échanger
  conseiller: conseillère opérateur opératrice téléconseiller représentant représentante préposé préposée interlocuteur standardiste agente
  responsable: superviseur supérieur gérant directeur manager chef
  quelquun: quelquune
  robot: machine répondeur automate ordinateur
  instant: moment
  minutes: secondes instants
  petit: petite ptit
  bye: ciao tchao adieu byebye
  sac: portefeuille tiroir poche
  lunettes: stylo crayon papiers notes agenda carnet
  chéri: chérie maman papa
  deux: "2"
  trois: >-
    quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize vingt trente quarante cinquante soixante
    septante nonante mille 3 4 5 6 7 8 9 10 11 12 15 20 30
  vendredi: lundi mardi mercredi jeudi samedi dimanche
  mars: janvier février avril mai juin juillet août septembre octobre novembre décembre
  euros: dollars francs piastres
  heures: heure h

parts:
  filler: eh
  opener: eh, alors, bon, eh bien, écoutez, et, enfin, hmm, bon alors, là, j'ai dit, du coup, dites
  greeting: bonjour, bonsoir, bonjour (madame|monsieur), allô bonjour, salut
  sorry: pardon, désolé, excusez-moi, je suis désolé, oups, je m'excuse, mince, zut
  please: s'il vous plaît, s'il vous plaît, s'il te plaît, svp, merci, maintenant, tout de suite, si possible, je vous prie, si ça ne vous dérange pas
  thanks: merci, merci, merci (beaucoup|bien|infiniment|à vous|madame|monsieur), je vous remercie, merci (pour|de) votre aide, c'est gentil, mille mercis, merci pour tout
  also: et, aussi, et aussi, au fait, sinon, et puis, maintenant, autre chose
  but: mais, mais, mais, sauf que, par contre, seulement, cependant, sauf, mais en fait, enfin
  discourse: bon, bien, bon alors, ok alors, voilà, alors voilà
  good: bon, bon, bien, parfait, parfait, super, correct, exact, ok, très bien, ça, bien ça, tout bon, d'accord, vrai, cool, entendu, noté
  very: tout à fait, absolument, exactement, parfaitement, bien
  can_you: pouvez-vous, vous pouvez, est-ce que vous pouvez, tu peux, peux-tu, merci de, veuillez, voulez-vous, vous pouvez-tu
  i_want: je veux, je veux, il me faut, j'ai besoin de, je préfère, je préférerais, on voudrait, je peux avoir, je vais prendre
  want_to: je veux, je veux, j'ai besoin de, je peux, est-ce que je peux, puis-je, je dois, je préfère, est-il possible de, c'est possible de, comment, laissez-moi, il faut que je puisse, je cherche à
  number: un, deux, trois, trois, trois trois, cent, xxx
  thing: >-
    carte, compte, commande, réservation, rendez-vous, billet, facture, paiement, colis, vol, table, chambre, numéro, adresse,
    contrat, ordonnance, dossier, numéro de client, téléphone, livraison, virement, code, xxx, xxx, xxx, xxx de xxx
  detail: date, heure, jour, montant, nom, numéro, adresse, prix, ville, dernier chiffre, code postal, xxx
  value: >-
    {number}, {number} {number} {number} {number}, vendredi, vendredi, vendredi (prochain|matin|soir), demain, aujourd'hui, ce soir, le premier [mars], le {number} [mars],
    [à] {number} heures [trois|et demie|et quart|moins le quart], {number} (euros|personnes|nuits|billets|jours), xxx, xxx, xxx xxx, xxx xxx xxx, (à|de|pour|en|au|le|un|du) xxx [xxx],
    le (matin|soir), l'après-midi, à midi, mon xxx, c'est (xxx|vendredi|le {number}), je m'appelle xxx [xxx], pour {number}, une personne, (a|b|c|d|j|m|n|s|t) {number} (a|b|k|l) xxx,
    le (deuxième|second|premier|dernier), l'autre, peu importe, n'importe (quel xxx|quand|où), ça m'est égal
  suits: c'est (bien|bon|mieux|parfait), ça (me va|ira|m'arrange), me (va|convient), (serait|sera) (bien|mieux|parfait)
  yes_word: oui, oui, oui, oui, oui, oui oui, oui oui oui, oui (madame|monsieur), oui s'il vous plaît, exactement, tout à fait, absolument, parfait, super, bien sûr, exact, mm hmm, mhm, mais oui
  bare_yes: si, si si, mais si, ah si, bon, voilà, vrai, allez, va pour {value}
  if: si, si, s'il, seulement si, mais seulement si, à condition que, sauf si, tant que
  praise: super, parfait, bon, bien, exact, correct, absolument
  amend: >-
    {want_to} (annuler|changer|résilier|déplacer) [mon {thing}|le {thing}], {can_you} (annuler|changer) mon {thing}
  halt: attendez, attends, un instant
  okay: ok, ok, d'accord, d'accord, très bien, entendu, bien, ok d'accord, cool
  yes: >-
    c'est [{very}] {good}, c'est [{very}] {good} [pour moi|pour nous|comme ça], c'est [bien] ça, c'est ça, tout est {good}, (ça|tout ça|tout) [me] semble (bon|bien|correct|parfait|exact), ça (m'a|a) l'air (bon|bien|correct|parfait),
    (ça|ce) (serait|sera) (bien|parfait|super|très bien), [{very}] (correct|parfait|exact|vrai|d'accord), ça (me|nous) (va|convient) [très bien|parfaitement|bien|tout à fait], ça (ira|va|convient) [très bien|comme ça], ça marche [pour moi], ça roule, ça (joue|fonctionne|colle|le fait), ça me (arrange|ira), ça (me plaît|fait mon affaire|fera l'affaire),
    c'est [exactement|bien] ce que (je veux|j'ai dit|j'ai demandé|il me faut), vous avez (raison|bien compris|tout compris|tout bon|bien noté|compris), voilà c'est ça, c'est (celui-là|celle-là|le bon|la bonne|bien moi|moi), c'est (le bon|la bonne) {detail}, le {detail} est (bon|bonne|correct|exact), les informations sont (bonnes|correctes|exactes),
    allez-y, vas-y, allons-y, on y va, c'est parti, (faites|faites-le|faites ça), on fait (ça|comme ça), faisons (ça|comme ça), vous pouvez (y aller|valider|confirmer|continuer|réserver|l'envoyer|procéder), (continuez|validez|confirmez|réservez|envoyez|procédez), va pour ça, je (prends|le prends),
    je (confirme|valide) [le {thing}], je (accepte|approuve), je vous le confirme, [c'est] (confirmé|validé), je suis [tout à fait] d'accord, on est d'accord, je suis (partant|partante|pour|sûr|preneur), je veux bien, volontiers, avec [grand] plaisir, vous avez mon accord,
    pas de (problème|souci|soucis|trouble|objection), (aucun|sans) (problème|souci), aucune objection, [il] y a pas de (problème|souci), pourquoi pas, je ne dis pas non, ce n'est pas de refus, je n'y vois pas d'inconvénient, rien à (redire|changer|corriger), ne changez rien, sans aucun doute, pas mal, ça ne me (dérange|gêne) pas, on ne peut mieux, ce n'est pas faux,
    bien (sûr|entendu|évidemment), bien sûr que oui, évidemment, effectivement, en effet, naturellement, affirmatif, tout à fait, tout juste, et comment, banco, bingo, marché conclu, ça tombe bien, à cent pour cent, très bien, (j'ai dit|la réponse est|c'est) oui,
    c'est beau, c'est tiguidou, en plein ça, c'est en plein ça, ça a (du sens|de l'allure), mets-en, c'est (mieux|bon cette fois), tout est en ordre, oui (je le veux|c'est le cas|je l'ai|j'en ai un|si vous voulez bien),
    allez-y je vous en prie, je vous en prie, (ça|ce) (me|nous) (ira|conviendra|conviendrait) [très bien], c'est (pile|exactement) (ça|ce qu'il faut), vous (y êtes|avez tout juste), (ça|tout) (correspond|concorde), (ce|le) (créneau|jour|horaire|xxx) me (va|convient), je n'ai rien (contre|à ajouter c'est bon), ça me semble être (ça|bon), tout (à fait|est) (ça|juste), c'est juste ça, on part (là-dessus|sur ça), partons là-dessus, (oui|c'est) comme ça
  carry_out: >-
    (prélevez|débitez|envoyez|réservez|validez|passez|lancez|expédiez|enregistrez|notez) (le|la|les|ça) [maintenant|aujourd'hui|tout de suite],
    (prélevez|débitez|prenez|mettez) (le|ça) sur (ma carte|mon compte|la même carte|la carte habituelle|ma facture), (utilisez|débitez|prenez) (ma carte|mon compte|la même carte|la carte habituelle),
    (passez|lancez|faites|validez) (le paiement|la commande|le virement|la réservation), (inscrivez|notez) (moi|nous), faites le nécessaire, qu'on en finisse, finissons en, comme ça c'est (fait|réglé)
  postponed: la semaine prochaine, le mois prochain, demain, vendredi, plus tard, après la paie, à la fin du mois, dans quelques jours, une autre fois
  hold_back: >-
    ne (prélevez|débitez|réservez|validez|passez|lancez|prenez) (rien|pas ça|surtout pas), n'envoyez rien, ne me (prélevez|débitez|facturez) (pas|rien), ne touchez pas à (ma carte|mon compte),
    je vous l'interdis, je ne paierai pas [ça]
  weak_yes: >-
    je (crois|pense|suppose), je (crois|pense|suppose) que (oui|c'est ça|c'est bon), il me semble [que oui], (probablement|sûrement|sans doute|normalement|a priori) [oui], à peu près, plus ou moins, ça (doit|devrait) (être ça|aller), si vous (le dites|voulez), mouais, on va dire oui
  condition: >-
    [seulement|uniquement] si c'est (gratuit|xxx|possible demain|pas trop cher|moins de {number} euros), [seulement] si (vous pouvez|je peux|vous avez|on a) xxx [xxx], s'il (y a|n'y a pas) (de frais|xxx|de xxx), à condition (que ce soit|de|que vous) xxx [xxx],
    (tant que|du moment que|pourvu que) (c'est|vous|ça) xxx, à moins (que|de) xxx xxx, sauf si xxx xxx, sous réserve de xxx, si ça ne coûte (rien|pas plus), si le {detail} est (bon|correct), si mon xxx est d'accord, mais pas (maintenant|tout de suite|avant vendredi), quand j'aurai le xxx
  no_word: non, non, non, non, non, non non, non non non, non merci, non pardon, mais non, en fait non, non attendez, non désolé, no
  no: >-
    ce n'est pas [du tout|tout à fait|exactement] (ça|bon|correct|exact|vrai|bien|possible), ce n'est pas ça [du tout], pas (du tout|ça|exactement|tout à fait|celui-là|celle-là|bon|correct|d'accord|vraiment), [c'est] [absolument] faux, ce n'est pas (le bon|la bonne) [{detail}], [c'est le] mauvais {detail}, le {detail} (est faux|n'est pas bon|n'est pas correct|ne va pas),
    vous (vous trompez|vous êtes trompé|faites erreur|avez tort), vous (avez mal|n'avez pas|n'avez pas bien|n'avez rien) (compris|entendu|noté), [il y a|c'est] une erreur [dans le {detail}], erreur, il y a un malentendu, n'importe quoi, je me suis (trompé|mal exprimé), j'ai fait une erreur, au temps pour moi,
    je ne (crois|pense) pas [que ce soit (ça|bon|correct)], je (crois|pense|crains) que non, ça ne [me] (va|convient) pas [du tout], ça ne (marche|marchera|ira|colle) pas, ça ne m'arrange pas, ça ne va pas être possible, ça ne me (semble|plaît) pas [bon|correct], c'est (nul|trop (tard|tôt|cher|loin)), impossible,
    ce n'est pas ce que (j'ai dit|je veux|j'ai demandé|j'ai commandé), je n'ai (pas|jamais) (dit|demandé) (ça|{value}), je (ne|n'en) veux (pas|plus) [ça], je ne suis pas (d'accord|intéressé|intéressée), ça ne m'intéresse pas, je (refuse|conteste), je ne (confirme|valide|peux) pas, je ne veux pas (faire ça|le faire|continuer|payer ça), je n'accepte pas,
    (absolument|surtout|sûrement|malheureusement|probablement) pas, bien sûr que non, (malheureusement|hélas) non, jamais [de la vie], (pas|hors de) question, en aucun cas, négatif, [pas] pantoute, du tout, nullement, loin de là, au contraire, c'est l'inverse, presque, non (madame|monsieur), (j'ai dit|c'est) non, sans façon,
    pas (maintenant|encore|aujourd'hui|pour l'instant|tout de suite|cette fois), [peut-être] (une autre fois|plus tard merci), je (préfère|préférerais) pas, [il] vaut mieux pas, [ce n'est] pas (la peine|nécessaire|besoin), ne (faites|validez|confirmez|réservez|envoyez) (pas|rien) [ça], (annulez|annule|oubliez|effacez) [ça|tout], stop, arrêtez, (laissez|laisse) (tomber|faire), j'ai changé d'avis, (on recommence|recommencez), revenez en arrière, ni l'un ni l'autre, aucun des deux, ce n'est pas (moi|mon {detail}),
    (rien|plus rien) (n'est bon|n'est correct|ne va), c'est (loin d'être|tout sauf|à moitié|presque) (ça|bon|correct), j'en doute, ça m'étonnerait, vous (avez|m'avez) (confondu|inversé|tout mélangé), je (retire|regrette) [ce que j'ai dit], il y a (un problème|quelque chose qui ne va pas), attendez (ce n'est pas ça|c'est faux), ça ne me (va|convient) plus, ça ne correspond pas
  change: >-
    (mettez|disons|faites|prenez) plutôt {value}, [{can_you}] (changer|modifier|décaler|déplacer) [ça|le {detail}] (pour|à|au) {value}, (changez|modifiez|décalez) [ça|le {detail}] (pour|à|en) {value}, je (voulais|veux) dire {value}, (en fait|finalement|plutôt) {value}, {value} (plutôt|à la place|finalement),
    (en fait|finalement) ({i_want} {value}|{request}), je veux plutôt {value}, ça devrait être {value}, c'est {value} [et] pas {value}, pas {value} mais {value}, pas (vendredi|{number}|demain), {want_to} (changer|modifier|corriger) (ça|le {detail}|quelque chose), (réflexion faite|tout compte fait) {value}, je (préfère|préférerais) {value},
    {value} (ce serait|c'est|serait) mieux, {value} au lieu de {value}, (je corrige|correction|rectification) {value}, {i_want} un autre [{detail}], j'ai changé d'avis {request}, pardon (j'ai dit|c'est) {value}, attendez (c'est|plutôt|mettez) {value}
  enough: >-
    c'est tout [pour (moi|aujourd'hui|le moment)], ce sera tout, ça sera tout, rien (d'autre|de plus), ça (ira|va|va aller) merci, j'ai (fini|terminé), j'ai tout ce qu'il me faut, je n'ai (plus besoin de rien|besoin de rien d'autre|pas d'autre question|plus de questions), ça suffit, rien, c'est tout ce que je voulais
  unsure: >-
    je ne sais pas, je ne sais pas, je ne sais (pas|plus) (trop|du tout|encore|exactement|lequel|quoi dire|par cœur), je ne sais plus, sais pas, je n'en sais rien, je ne le sais pas, je ne (sais|connais) pas (le {detail}|mon {thing}), je ne le connais pas, je ne sais pas si c'est (ça|bon|correct),
    [je ne suis] pas [très|trop|tout à fait] sûr, je n'en suis pas sûr, je ne suis pas sûr (du {detail}|que ce soit (ça|bon)|de ça), peut-être, peut-être bien, peut-être (que oui|oui) peut-être (que non|pas), [c'est] possible, ça se peut, il se peut, éventuellement, [je n'en ai|j'ai] aucune idée, [je n'en ai] pas la moindre idée, je l'ignore,
    je ne (me|m'en) (souviens|rappelle) (pas|plus) [du {detail}|de mon {thing}], (j'ai|je l'ai) oublié, ça m'échappe, j'ai un trou [de mémoire], ça ne me revient pas, je ne l'ai pas [sur moi|sous la main|sous les yeux|avec moi|ici], je n'ai pas (le {detail}|cette information) [sur moi|sous la main], je ne le (trouve|retrouve) (pas|plus),
    je ne (saurais|peux|pourrais) pas [vous] dire, [c'est] difficile à dire, ça dépend, j'hésite [encore], je n'ai pas [encore] (décidé|choisi), bonne question, (allez|va) savoir, qui sait, bof, oui et non, j'ai un doute, pas que je sache, comment voulez-vous que je sache, il faudrait que je (vérifie|demande)
  while: un instant, un instant, une (seconde|minute), un petit instant, une petite (seconde|minute), (deux|quelques|trois) minutes, deux minutes, un peu, un peu de temps
  look: vérifier, regarder, voir, réfléchir, chercher [ça|mon {thing}|mes lunettes], le (chercher|trouver|retrouver), prendre (mes lunettes|un stylo|mon {thing}), demander à (ma femme|mon mari|mon xxx), noter [ça], (vérifier|consulter) mon (agenda|{thing}), me garer, aller voir, checker
  wait: >-
    (attendez|attends) [{while}], attendez [voir|attendez], (un instant|une seconde|une minute|deux minutes) [s'il vous plaît], un instant, (un petit instant|une petite seconde|une petite minute), minute, (donnez|laissez|accordez|donne|laisse)-moi ({while}|le temps de {look}), (il me faut|j'ai besoin de|j'en ai pour) {while}, (patientez|patienter) [{while}],
    {can_you} (attendre|patienter|m'attendre) [{while}], (vous avez|vous permettez) {while}, (ne quittez|ne quitte|ne bougez|bouge) pas, restez en ligne, gardez la ligne, (laissez|laisse)-moi {look}, je (vais|dois) {look}, je vais {look}, le temps de {look}, [il] faut que je (regarde|vérifie|cherche|le trouve|réfléchisse),
    je (cherche|regarde|vérifie|réfléchis) [ça|encore|tout de suite], je le cherche, je cherche (mes lunettes|mon sac|le papier), je regarde (mon agenda|dans mon sac), je suis en train de {look}, (attendez|un instant|deux minutes) (je|que je) (cherche|regarde|vérifie|note|le retrouve|prends mes lunettes), voyons [voir], je reviens [tout de suite|dans {while}], j'arrive, je suis à vous (dans {while}|tout de suite), ce ne sera pas long,
    je l'ai (quelque part|noté quelque part|ici quelque part), (c'est|il est|elle est) dans (mon sac|l'autre pièce|la voiture), où est-ce que (je l'ai mis|j'ai mis (ça|mon sac|ma carte)), j'y suis presque, ça (charge|vient|arrive), je ne suis pas [encore] prêt, on (sonne|frappe) à la porte, j'ai un (autre|double) appel, ne raccrochez pas je (cherche|regarde|reviens),
    chéri (où est|tu as vu|passe-moi|tu peux m'apporter|c'est quoi) (mon|le) (sac|carte|{thing}), [chut|taisez-vous|les enfants] je suis au téléphone, je parlais à (mon xxx|ma femme|mon mari|quelqu'un d'autre),
    (juste|encore) (un instant|une seconde|deux minutes), (attendez|un instant) je (conduis|xxx|sors mon {thing}), je (sors|vais sortir|vais ouvrir) (mon {thing}|l'application), une seconde je vous prie
  again: encore, encore une fois, une nouvelle fois, plus lentement, plus fort, moins vite, à nouveau
  repeat: >-
    pardon, pardon, comment, quoi, hein, plaît-il, de quoi, excusez-moi, je vous demande pardon, vous (dites|disiez), comment (ça|vous dites|dites-vous), (vous avez|t'as|tu as) dit quoi, qu'est-ce que vous (avez dit|dites|voulez dire|demandez), qu'avez-vous dit, (c'était quoi|quelle était|c'est quoi) la question, c'était quoi (déjà|le {detail} déjà),
    [{can_you}] [me] (répéter|redire) [ça|la question|la fin|le {detail}|ce que vous avez dit] [{again}], {can_you} répéter, (répétez|répète|redites|redites-moi|redis) [ça|la question] [{again}], {can_you} (reformuler|réexpliquer|le redire|me relire ça), encore une fois, [encore] une fois de plus,
    je n'ai (pas|pas bien|rien|pas tout|mal) (compris|entendu|saisi|capté|suivi) [la question|la fin|ce que vous avez dit|le {detail}], je ne vous ai pas [bien] (compris|entendu), je ne [vous] (comprends|entends) (pas|rien|plus|pas bien), je vous entends (mal|très mal|à peine), pas compris, j'ai (raté|loupé|manqué) (la fin|le début|la question),
    ça (coupe|a coupé|grésille|capte mal|passe mal), (la ligne|la communication|mon téléphone|le réseau) (a coupé|est mauvais|coupe|a sauté), on a été coupés, je vous ai perdu, je capte mal, [{can_you}] parler (plus fort|plus lentement|moins vite), [parlez] (plus fort|plus lentement|moins vite), vous parlez trop (vite|bas), je n'écoutais pas, je ne vous suis pas,
    ça veut dire quoi, c'est-à-dire, allô allô, [allô] vous (m'entendez|êtes là|êtes toujours là), je ne suis pas sûr d'avoir (compris|bien entendu), le quoi, mon quoi,
    (pardon|excusez-moi) quel {detail}, quel {detail} (vous avez dit|déjà), {can_you} (épeler|l'épeler), c'était (inaudible|haché), ça n'a pas de sens
  excuse: je suis (en voiture|dans le train|dehors|sur mon portable|au volant), il y a (du|beaucoup de|trop de) bruit, le (chien aboyait|bébé pleurait), je suis un peu (sourd|sourde), j'étais distrait
  because: parce que, parce que, car, désolé, en fait
  reason: >-
    {reason_subject} (est|était|a été) [pas|jamais] (xxx|xxx xxx|un xxx|mon xxx|dans le xxx|là|avec moi),
    ce n'est (pas|jamais|plus) (xxx|mon xxx|moi qui xxx|à moi|xxx sur le xxx), c'est (xxx|mon xxx qui xxx),
    {reason_subject} [ne me|ne le] (ai|a|avez) (pas|jamais|rien) (xxx|dit|reçu|demandé|vu|fait|été xxx) [le xxx],
    {reason_subject} ne xxx (pas|jamais|plus|rien) [le xxx], personne ne (xxx|m'a xxx), il n'y a (pas de|rien sur le) xxx,
    {reason_subject} xxx [le xxx|{word} {word}]
  reason_subject: je, je, on, il, elle, ils, ça, vous, mon xxx, le xxx, le {thing}
  human: >-
    un conseiller, un conseiller, un agent, un humain, un être humain, une [vraie] personne, une personne (réelle|physique|humaine), quelqu'un, quelqu'un (d'autre|de réel|de vrai|de compétent|du service xxx|de chez vous), (un|votre|le) responsable,
    le service (client|clients|clientèle|à la clientèle|après-vente|technique), un de vos (conseillers|agents|collègues), un (employé|technicien|collègue), un vrai (conseiller|humain), le standard, l'accueil
  ask_person: >-
    {want_to} parler (à|avec) {human}, {want_to} parler (à|avec) {human}, {want_to} parler au (responsable|service client|conseiller), (passez|passe)-moi {human}, {can_you} me passer {human}, (mettez-moi|{can_you} me mettre|{want_to} être mis) en (relation|contact|communication) avec {human},
    (transférez-moi|{can_you} me transférer|basculez-moi|{want_to} être transféré) (à|vers) {human}, {i_want} (un conseiller|un agent|un humain|une vraie personne|un responsable|un être humain), {want_to} (joindre|avoir|contacter) {human} [au téléphone|en ligne], (il y a|y a-t-il|est-ce qu'il y a) {human} à qui [je peux] parler, donnez-moi (un conseiller|un agent|un humain)
  person: >-
    {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, {ask_person}, [un] conseiller, [un] agent, conseiller conseiller, [un] [être] humain, une vraie personne, [un] responsable, [le] service (client|à la clientèle), parler (à|avec) {human}, transférez-moi,
    je ne veux pas parler à un robot, j'en ai marre de parler à un robot, je veux un (humain|conseiller) pas un robot, un (conseiller|humain|agent) (est disponible|peut m'aider), il n'y a pas (un humain|quelqu'un à qui parler|un conseiller)
  complaint: c'est nul, j'en ai (marre|assez|ras le bol), ça ne sert à rien, ça m'énerve, bon sang, on tourne en rond, c'est trop compliqué
  about: (pour|au sujet de|à propos de|concernant) mon {thing}, directement, à la place, pas un robot, qui (peut|puisse) m'aider, parce que {request}, au plus vite, de vive voix
  goodbye: >-
    au revoir, au revoir, au revoir, au revoir [madame|monsieur], allez (au revoir|salut|bye), bye, bye bye, (laissez tomber|tant pis) au revoir, à (bientôt|plus|plus tard|la prochaine|une prochaine fois|tantôt|la revoyure), bonne (journée|soirée|nuit|fin de journée|continuation|après-midi) [à vous], bon (week-end|après-midi), je vous souhaite une bonne (journée|soirée), passez une (bonne|belle) (journée|soirée), au plaisir,
    je [vous] (rappellerai|rappelle|vais rappeler) (plus tard|demain|une autre fois), je [vous] rappellerai, je (réessaierai|vais réessayer) (plus tard|demain), je (raccroche|vais raccrocher|dois raccrocher|préfère raccrocher), je (vous laisse|dois vous laisser|vais vous laisser|dois y aller|dois filer), il faut que (j'y aille|je vous laisse), (raccrochez|vous pouvez raccrocher), (terminer|terminez|mettre fin à|fin de) l'appel
  question: >-
    (quel est|c'est quoi) (le|leur|votre) (adresse|numéro de téléphone|prix|{detail}|xxx), {can_you} me (dire|donner|envoyer|indiquer) (le|leur) ({detail}|xxx) [et le xxx], (combien ça coûte|c'est combien|ça fait combien|ça va coûter combien), (ça prend combien de temps|combien de temps ça xxx), est-ce (qu'ils ont|qu'il y a|que vous avez|que c'est|que je peux|que le) xxx [xxx],
    (avez-vous|y a-t-il|vous avez|ils ont) (un|des|du) xxx [xxx], (où est|où se trouve|c'est où) (le|mon) ({thing}|xxx), quand (est-ce que le xxx|est-ce que ça|vais-je) (arrive|xxx), à quelle heure (ça xxx|est le xxx|vous xxx), quel (type|genre) de xxx [xxx], je veux savoir (si xxx xxx|le {detail}|où en est mon {thing}|combien xxx), dites-moi (le {detail}|si xxx xxx), comment (je fais|faire|on fait) pour xxx [mon {thing}], pourquoi (mon|le) {thing} (est|a été|n'est pas) xxx, qu'est-ce que (c'est que ce|je dois|vous avez comme) xxx
  request: >-
    {i_want} (un|des|le|du) {thing} [pour {value}], {want_to} (réserver|payer|consulter|commander|faire|suivre|déclarer|prendre|xxx|xxx) (un|mon|le) {thing} [pour {value}], {can_you} [me] (réserver|envoyer|vérifier|trouver|bloquer|xxx) (un|mon|le) {thing}, je cherche (un|des) (xxx|restaurant|hôtel) [xxx|pas cher] [dans le xxx|à xxx],
    mon {thing} (ne marche pas|ne fonctionne plus|n'est pas arrivé|a été volé|est en retard|est en panne|ne xxx pas|est xxx), je n'ai (pas|toujours pas|jamais) (reçu|eu|xxx) (mon|le|de) {thing}, (j'appelle|je vous appelle|c'est) (pour|au sujet de) (mon|un) {thing}, j'ai (perdu|un problème avec|une question sur|besoin d'aide pour|xxx) mon {thing}, et (pour|à) {value}, {i_want} {value},
    je n'arrive pas à (me connecter|xxx|xxx mon {thing}), (envoyez|xxx) {value} (à|sur) (xxx|mon {thing}), je (vais|pars|viens) (à|de) xxx [{value}], nous (sommes|serons) {number}, on m'a xxx (un|mon|deux fois le) {thing}, il y a (un|des) xxx (sur|dans) mon {thing}, j'ai (fait|passé|reçu) un {thing} (hier|la semaine dernière|xxx) [et {request}], je suis (client|xxx) (chez vous|depuis xxx), (ajoutez|mettez|donnez-moi|montrez-moi) (un|le|des) xxx [xxx]
  word: >-
    xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx, xxx xxx, xxx xxx, le, le, le, de, de, un, et, à, en, que, qui, pour, dans, sur, avec, je, vous, on, il, elle, nous, ils, ce, ça, me, y, a, est,
    ai, avez, sont, suis, fait, faire, va, vais, peut, tout, plus, très, par, au, du, des, mon, votre, là, aussi, comme, quand, parce que, c'est xxx, xxx pas, bien xxx, bon xxx, trois, encore xxx, dire, être, été, avoir, même, ou
  other: >-
    ({claim}|c'est le bon {detail}) ou (pas|non), (le|mon) (xxx|{thing}) était {good},
    {can_you} [me] parler (en xxx|en anglais|anglais), parlez-moi (en xxx|de xxx|des xxx), {want_to} parler (en xxx|anglais|xxx), (vous êtes|êtes-vous) (un humain|une vraie personne|un robot) ou (un robot|un humain|pas), je (dois|vais) (voir|appeler) mon (conseiller|responsable), j'attends toujours, je cherche (à xxx|le xxx|mon colis|une xxx),
    est-ce que c'est (bon|ça|correct|exact|bien ça|vrai|confirmé), est-ce (correct|exact|bon|bien ça), c'est-tu (correct|bon), est-ce que ça (va|marche|ira|convient), ça vous (va|convient), (vous êtes|êtes-vous) (sûr|d'accord), est-ce que (vendredi|xxx) (c'est bon|est possible|ça va), {can_you} confirmer (le|mon) ({detail}|{thing}), et si je dis oui, (je dois|dois-je|faut-il) (confirmer|valider|dire oui), (il|elle) a dit (oui|non|d'accord),
    le (bon|vrai) {detail} (c'est|est) {value}, le {detail} (exact|correct) [est {value}], quel est le {detail} exact, un bon (de commande|d'achat|de réduction|xxx|restaurant), j'ai un bon xxx, bon marché, un bien (immobilier|xxx), j'ai bien (reçu|xxx) (mon|le) {thing} mais {request}, (je veux|j'aimerais) bien (savoir|un|xxx) xxx, un accord de xxx, {want_to} être sûr (que|de) xxx xxx, {want_to} (confirmer|valider|vérifier) (mon|un) {thing}, à {number} heures exactement, comment ça (marche|va|se passe), du (super|sans plomb), un super xxx, voilà mon (problème|numéro), j'ai entendu (dire|parler) (que|de) xxx, si (je|vous|c'est) xxx [xxx],
    c'est (xxx|un xxx|mon {thing}|le xxx|pour xxx|xxx xxx), ça (me|a) xxx, ce (sera|serait) {value}, je (crois|pense) que c'est {value}, vous avez xxx, je suis (xxx|à xxx|un xxx), je vois, tiens, aller à xxx, un aller (simple|retour),
    un xxx (sans|pas de) (sucre|xxx), pas de (sucre|lait|xxx|préférence), non (fumeur|xxx remboursable), un xxx non xxx, (il n'y a|je n'ai) (pas|plus) (de|d'eau|de réseau|de xxx) [xxx], personne (est venu|a répondu|a xxx), pas (cher|trop cher|loin|plus de {number} euros|avant {number} heures), pourquoi pas {value}, j'ai reçu le mauvais (xxx|colis), un faux xxx, je ne peux pas venir donc annulez, n'oubliez pas (le|de) xxx, {want_to} (changer|modifier|arrêter) mon {thing}, mon nom (est|c'est) xxx, le nom [de famille],
    je ne sais pas pourquoi (mon|le) {thing} (est xxx|ne marche pas), (savez-vous|vous savez) (si|quand|où) xxx xxx, j'ai oublié mon (mot de passe|xxx) {can_you} le xxx, (rappelez|rappelle)-moi (de xxx|demain), je ne comprends pas (ma facture|ce xxx|mon xxx), je l'ai c'est {value}, ça peut être xxx,
    j'attends (depuis|ça fait) (des semaines|une heure|{number} (jours|minutes)), ça fait {number} (jours|semaines|minutes) que j'attends, j'attends [toujours] (mon|un) {thing}, (mettez|mettre) mon {thing} en attente, (quel est le temps|la liste|la salle) d'attente, combien de temps (faut-il|je dois) attendre, je ne peux pas attendre [vendredi], ça peut attendre, (en seconde|seconde classe|la seconde|le second xxx|une seconde xxx|une seconde carte), (dans|toutes les|environ|il y a) {number} minutes, {number} heures {number} minutes, (en ce|pour le) moment {request}, à la dernière minute, je vais (prendre|payer|commander) (un|le) xxx, laissez (le colis|le xxx|un message) [chez xxx],
    {want_to} (renouveler|répéter|refaire) (mon|le même|la dernière) (ordonnance|commande|paiement|virement), répétez (mon|la dernière) (commande|virement), (c'est|mon {thing} est) encore (en panne|xxx), (mon internet|le courant|mon xxx) (coupe tout le temps|a coupé hier|est coupé), j'ai (raté|manqué) (mon|le) (vol|train|livraison|xxx), encore un (billet|xxx), une fois par (mois|semaine), quoi d'autre, comment (xxx|payer|allez-vous), (pardon|désolé|excusez-moi) de vous déranger,
    je (ne veux pas|n'ai pas besoin) (d'un conseiller|de conseiller|d'agent|parler à {human}|de parler à {human}|être transféré), (pas besoin|inutile|pas la peine) de (conseiller|me passer {human}|me transférer), ne me (passez|transférez) pas [{human}], (le|votre|mon|un) (conseiller|agent|responsable) (m'a dit|a dit|m'a promis|m'a xxx|était|devait) [xxx] [xxx], j'ai [déjà] (parlé à|parlé avec|eu|vu) {human} [hier|la semaine dernière], quelqu'un (a volé|a utilisé|m'a xxx|a xxx) [mon {thing}], merci (conseiller|monsieur l'agent),
    (une|une seule|par|pour une|la même|une autre) personne, (une table|une chambre|un billet|je veux une table) pour une personne, en personne, une personne (âgée|de plus|xxx), [je cherche] (un|mon) agent (immobilier|de voyage|d'assurance|de xxx), (vous êtes|êtes-vous|tu es|est-ce que vous êtes|c'est) (un robot|un humain|une vraie personne|un conseiller), [est-ce que] je parle à (un robot|un humain|une vraie personne), je suis (agent|conseiller|responsable) [xxx], (pouvez-vous|vous pouvez) me conseiller [un xxx], {want_to} (un|prendre) rendez-vous avec (un|mon) (conseiller|médecin|xxx), les horaires du service client, transférer (de l'argent|{number} euros) à (quelqu'un|xxx), quelqu'un peut (venir|passer|xxx), c'est pour quelqu'un d'autre, vous parlez (anglais|xxx), {want_to} parler de mon {thing}, {want_to} passer (une commande|au xxx), aidez-moi, j'ai besoin d'aide,
    {want_to} revoir (mon|le) {thing}, ne raccrochez pas, (vous m'avez|on m'a) raccroché au nez, je n'ai pas (fini|terminé), avant de (raccrocher|partir|dire au revoir) {question}, je dois aller à xxx, je dois (partir|y aller) (vendredi|demain|à {number} heures), (pouvez-vous|on peut) me rappeler, je [vous] rappelle (pour|au sujet de|que) (mon|le) {thing}, (plus tard|un peu plus tard|plus tard dans la journée), (toute la|dans la|une|en) (journée|soirée), à plus de {number} (euros|xxx), c'est une bonne journée pour xxx, la fin (du mois|de mon contrat), mettre fin à mon (contrat|xxx), je vous laisse (mon numéro|choisir|xxx), c'est pour bientôt,
    (xxx|un xxx|le xxx) (agent|responsable), agent (de xxx|xxx|d'entretien), qui est le (responsable|conseiller) (de|du) xxx, le (nom|numéro) de mon conseiller, {want_to} [en] parler à mon (mari|femme|médecin|xxx) [d'abord], les ressources humaines, je ne suis pas responsable, (je|on|vous) (le|me) xxx, (le|mon) (xxx|{thing}) ne (marche|fonctionne|xxx) (pas|plus), oui ou non, ça marchait (bien|très bien) hier, (vous avez dit|donc c'est) {value} [c'est ça], c'est (cher|bizarre|étrange|dommage|beaucoup|le problème|pour ça que j'appelle), que se passe-t-il si je (xxx|confirme|ne paie pas), le xxx (parfait|idéal|exact)
  claim: >-
    c'est (ça|bon|correct|exact|bien ça|vrai), ce soit (ça|bon|correct|exact), ça (me va|marche|convient|ira), vous avez (raison|bien compris), je suis d'accord, le {detail} est (bon|correct)
  denial: >-
    je ne (crois|pense|dis|dirais|trouve) pas que, je doute que, je n'ai (pas|jamais) dit que, ce n'est pas vrai que, ça m'étonnerait que
  doubt: >-
    je ne suis pas sûr (que|si), je ne sais (pas|plus) si, peut-être que, je me demande si, il se peut que
  hearsay: >-
    et si, est-ce que, vous (pensez|croyez|dites|êtes sûr) que, comment savoir si, (il|elle|mon xxx) (a dit|dit|pense) que, (vérifiez|dites-moi|je veux savoir) si, j'espère que, je (croyais|pensais) que, pourquoi
  unsaid: >-
    je n'ai (pas|jamais) dit, je ne dis pas, pourquoi vous dites, qui a dit, comment on (dit|écrit), avant de dire, (il|elle) a dit
