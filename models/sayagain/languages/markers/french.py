"""French markers."""

from sayagain.languages.markers import kinds

FRENCH: kinds.Markers = {
    kinds.FILLER: """
        euh, heu, hum, ben, bah, bon, eh, ah, oh, alors, voilà, oui, ouais, ok, d'accord, merci, bonjour, bonsoir,
        s'il vous plaît, s'il vous plait, s'il te plaît, svp, disons, voyons, écoutez, madame, monsieur, parfait, quoi
    """,
    kinds.FUNCTION: """
        veux, veut, voulons, voudrais, voudrions, voulais, aimerais, aimerions, souhaite, souhaiterais, désire, préfère,
        préférerais, besoin, envie, vais, allons, dois, faut, faudrait, peux, peut, pouvons, pourrais, pourrai, puis,
        ai, a, as, avons, avez, ont, avoir, être, suis, sommes, dit, dire, demandé, demande, compte, intention, me, m,
        moi, nous, vous, te, se, s, y, en, lui, vraiment, juste, seulement, encore, déjà, aussi, très, bien, surtout,
        du tout, plus, exactement, absolument, maintenant, environ, vers, à peu près, pile, plutôt, de préférence, que,
        qu, qui, je pense, je crois, pas de problème, pas de souci, pas mal, si possible, si c'est possible,
        si ça vous va, peu importe, n'importe, n'oubliez pas, ça ne me dérange pas, combien, si ça ne vous dérange pas,
        après-demain, avant-hier, faire, laisser
    """,
    kinds.DEADLINE: "d'ici",
    kinds.PLEASANTRY: "c'est tout, ce sera tout, ça sera tout, votre aide, comment allez-vous",
    kinds.LIGHT: """
        ça, cela, ce, c, venir, viens, aller, va, ira, irait, fais, faites, prendre, prends, prenez, mettre, mettez,
        envoyer, envoyez, utiliser, partir, réserver, convient, conviendrait, arrange, marche, là, ici, libre,
        disponible, dispo, possible, bon, bonne, correct, idéal, mieux, jour, heure, chez, nécessaire, utile
    """,
    kinds.EVERYDAY: """
        adresse, appel, appelle, appeler, argent, arriver, arrive, billet, billets, bureau, carte, cherche, client,
        code, colis, commande, date, départ, dossier, famille, femme, habite, livraison, livrer, maison, mari, matin,
        midi, montant, né, née, nom, nuit, numéro, payer, personne, personnes, pars, place, places, prénom, prix,
        référence, rendez, réservation, rester, retour, soir, table, téléphone, total, tout, tous, train, ville,
        virement, voiture, vol, voyage, adultes, enfants, facture, serait, sera
    """,
    kinds.NAMELIKE: "blanc, grand, orange, petit, sens, tours, pierre, roux, rose, chance, prince, roi, gentil, joli",
    kinds.DETERMINER: """
        le, la, les, l, un, une, des, du, mon, ma, mes, notre, nos, votre, vos, son, sa, ses, leur, ce, cet, cette, ces
    """,
    kinds.PREPOSITION: "à, au, aux, de, d, du, en, dans, sur, pour, avec, par, vers, chez, depuis, près de",
    kinds.COPULA: "est, c'est, était, sont, sera, serait, suis",
    kinds.SUBJECT: "je, j, on, il, elle, ils, elles, c'est, ce sera, ce serait",
    kinds.EMBEDDING: "que, qu, pense, crois",
    kinds.BOUNDARY: """
        mais, donc, alors, parce que, parce qu, car, puisque, sinon, par contre, ensuite, et je, et j, pouvez-vous,
        pourriez-vous, est-ce que vous pouvez, est-ce que je peux, est-ce qu'on peut, puis-je, pourquoi pas,
        si vous pouvez, si vous pouviez, savoir si, voir si, je veux, je voudrais, je préfère, j'aimerais
    """,
    kinds.RESERVATION: "mais, seulement, si, sauf, à, enfin, par",
    kinds.AND: "et",
    kinds.OR: "ou, ou bien, ou alors, ni, soit",
    kinds.TO: "à, au, jusqu'à, jusqu'au, vers",
    kinds.BETWEEN: "entre",
    kinds.NEGATOR: """
        ne, n, pas, jamais, ni, aucun, aucune, sans, non pas, au lieu de, au lieu du, au lieu d, plutôt que, plutôt qu,
        à la place de, à la place du, éviter, évitez, refuse, déteste, hors de question, inutile, veux plus, peux plus,
        plus besoin, oubliez, en aucun cas, loin de moi
    """,
    kinds.REFUSAL: "ne, n, pas, veux plus, plus besoin",
    kinds.EXCEPT: "sauf, excepté, à part, hormis, autre que, autre chose que, en dehors de, en dehors du",
    kinds.NO: "non, nan",
    kinds.UNFIT: """
        suis pris, suis prise, sommes pris, déjà pris, déjà prise, tombe mal, marre de, marre du, impossible, exclu,
        occupé, occupée, absent, absente, indisponible, je travaille, en vacances, trop tôt, trop tard, trop cher,
        c'est trop, compliqué, difficile, par erreur, est faux
    """,
    kinds.REPAIR: "pardon, désolé, désolée, excusez-moi, en fait, plutôt, enfin, attendez, oups, finalement",
    kinds.RETRACTION: """
        je veux dire, je voulais dire, ou plutôt, je me suis trompé, je me suis trompée, je me trompe, je corrige,
        je rectifie, correction, laissez tomber, oubliez ça, non attendez, j'ai changé d'avis, tout compte fait
    """,
    kinds.CHANGE: """
        changer, changez, déplacer, déplacez, décaler, décalez, reporter, reportez, avancer, modifier, passer
    """,
    kinds.SUPPOSING: """
        et si, que se passe-t-il si, qu'est-ce qui se passe si, ça se passe comment si, supposons, imaginons, au cas où,
        pourquoi, dois-je, est-ce que je dois, faut-il, est-ce qu'il faut, j'hésite, j'envisage
    """,
    kinds.PAST_QUESTION: "ai-je, est-ce que j'ai, est-ce que vous avez bien, avez-vous bien, a-t-il été, a-t-elle été",
    kinds.WH: "comment, quand, où, combien, quel, quelle, quels, quelles, quoi",
    kinds.AUXILIARY: "est-ce que, est-ce qu, est-ce, est-il, y a-t-il, avez-vous, êtes-vous",
    kinds.POSSIBLE: "possible, moyen, peux, peut, pouvez, pourrais, pourriez",
    kinds.AVAILABLE: "y, y a-t-il, avez, avez-vous, disponible, libre, place, reste, va, convient",
    kinds.IF: "si, s'il, à condition, à moins, pourvu que, seulement si, une fois que, dès que, lorsque",
    kinds.PAST: """
        devait, devais, était prévu, était prévue, la dernière fois, on m'a dit, on m'avait dit, vous avez dit,
        vous aviez dit, j'avais, j'ai déjà, aurait dû, à l'origine, d'habitude, j'attends depuis, failli
    """,
    kinds.NARRATIVE: """
        avait, avaient, avais, eu, été, pris, mis, venu, venue, hier, il y a, déjà, l'autre jour, l'an dernier,
        l'année dernière
    """,
    kinds.SPEAKER: "je, j, on, je veux, je voudrais, je préfère, j'aimerais, et je, et j",
    kinds.ADDRESSEE: "vous, votre, vos, êtes-vous",
    kinds.REPHRASING: "je veux dire, je voulais dire, ou plutôt",
    kinds.DEFINITE: "le, la, l, les, mon, ma, mes, notre",
    kinds.TERMS: "frais, coûte, coût, prix, tarif, supplément, cher, couvre",
    kinds.RESTRICTING: "juste, seulement",
    kinds.HEDGE: """
        peut-être, éventuellement, pas sûr, pas sûre, sais pas, je ne sais pas, ça dépend, ou pas, je travaille à,
        je travaille dans, je travaille près
    """,
    kinds.LIMIT: """
        avant, après, d'ici, jusqu'à, jusqu'au, à partir de, à partir du, dès, au moins, au plus, au plus tard,
        au plus tôt, plus de, plus d, moins de, moins d, pas plus de, maximum, minimum, au-delà de, au-dessus de,
        en dessous de
    """,
    kinds.LIMIT_AFTER: """
        ou plus, ou moins, ou après, ou avant, ou plus tard, au plus tard, au plus tôt, au moins, maximum, minimum, max,
        et quelques, et des poussières, grand maximum, grand max
    """,
    kinds.MODIFIER: """
        moitié, double, fois, chaque, chacun, moins, pour cent, prochain, prochaine, dernier, dernière, suivant,
        suivante, précédent, après, avant, semaine, semaines, mois, an, ans, année, quart, demi, veille, lendemain,
        en huit, en quinze, virgule
    """,
}
