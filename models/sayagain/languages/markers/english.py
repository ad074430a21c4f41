"""English markers. Tokens lose their apostrophes, so "we're" and "were" are one word here."""

from sayagain.languages.markers import kinds

ENGLISH: kinds.Markers = {
    kinds.FILLER: """
        uh, um, umm, uhm, er, erm, ah, eh, hm, hmm, mm, oh, well, okay, ok, alright, all right, right, please, thanks,
        thank you, yes, yeah, yep, yup, sure, hi, hello, hey, you know, you see, like, anyway, basically, honestly,
        let me see, let's see, let me think, let's say, cheers, sir, madam, ma'am, mate, kindly, great, perfect, pal,
        you know what, tell you what, shoot, darn, damn, bloody, buddy, love, dear, man, dude, ta, aye, gosh, goodness,
        look, listen
    """,
    kinds.FUNCTION: """
        right away, straight away, want, wants, wanted, wanna, need, needs, needed, wish, like, love, prefer, going,
        gonna, go ahead and, go and, mean to, meant to, intend, plan, planning, try, trying, ask, asked, asking, say,
        said, saying, tell, told, ready, able, be, been, being, am, have, has, had, got, gotta, do, does, did, can,
        could, will, would, shall, should, must, may, might, you, me, us, him, them, really, actually, just, even, ever,
        yet, still, also, too, quite, very, only, exactly, precisely, definitely, certainly, absolutely, simply,
        already, again, now, anymore, any more, at all, necessarily, looking, hoping, interested, reason, bother, dare,
        preferably, ideally, about, around, roughly, approximately, ish, sharp, instead, rather, as well, then, first,
        which, who, whom, that, think, not only, can't wait, cannot wait, don't mind, do not mind, wouldn't mind,
        would not mind, not a problem, no problem, no worries, no rush, no matter, not bad, if possible,
        if that's possible, if it's possible, if at all possible, if available, if that's ok, if that's okay,
        if that's alright, if that's all right, if that works, if you don't mind, if you please, if you would, if i may,
        don't forget, do not forget, don't care, do not care, doesn't matter, does not matter, don't worry, i think,
        i guess, i believe, i suppose, no doubt, nothing else, other than that, apart from that, how much, how many,
        as soon as possible, as soon as you can, at once, once more, once again, too much trouble,
        if it's not too much trouble, if it's no trouble, hoped, wondered, you wouldn't have,
        you wouldn't happen to have, i don't suppose, no more no less, no more and no less, can't go wrong with,
        wouldn't say no to, i'm after, i am after, we're after, we are after
    """,
    kinds.LIGHT: """
        it, this, these, those, her, that one, this one, come, coming, go, make, making, take, taking, get, getting,
        use, using, send, sending, put, leave, leaving, give, bring, book, do it, doing, work, works, working, suit,
        suits, manage, home, in, here, there, available, free, good, fine, ok, okay, right, correct, possible,
        convenient, ideal, option, what, one, any, anything, something, anywhere, anytime, thing, day, time, way,
        make it, choice, great, best, better, an option, necessary, needed, required, wanted, anymore, brilliant,
        lovely, nice, smashing, super, grand, fantastic, awesome, cool, terrific, splendid, handy, wonderful, excellent,
        single
    """,
    kinds.EVERYDAY: """
        add, afford, owe, balance, begins, buying, cab, charges, during, fare, feeling, finding, funds, having, include,
        needing, passenger, passengers, payment, preferred, prefers, purchase, renting, require, required, requires,
        reserving, seat, seats, select, serve, served, serves, serving, spend, suggest, taxi, vehicle, wanting,
        withdraw, works, account, accounts, address, afternoon, age, all, amount, answer, anyone, appointment, area,
        arrive, arriving, back, bad, bag, bed, begin, beginning, bill, bills, birth, birthday, booked, booking, born,
        both, box, break, brother, bus, business, buy, call, called, calling, came, car, card, care, case, cash, catch,
        change, charge, cheap, check, checking, child, children, choose, class, clear, close, code, collect, company,
        complete, confirm, continue, cost, costs, country, course, current, customer, date, dates, daughter, deal,
        deliver, delivered, delivery, depart, departing, departure, details, different, dinner, doctor, done, door,
        down, drive, drop, due, easy, eat, email, end, ending, ends, enjoy, enough, evening, everyone, everything, fact,
        family, far, fast, father, fee, feel, few, find, finish, flight, fly, flying, food, found, friend, friends,
        front, full, fun, goes, gone, group, guests, hand, happy, hard, headed, heading, hear, help, hold, hotel,
        husband, idea, important, information, job, keep, kids, kind, know, late, let, line, list, live, lives, living,
        local, located, location, look, looks, lot, lovely, lunch, mail, many, matter, meal, meet, member, message,
        mind, mine, miss, money, morning, mother, move, much, myself, name, named, near, nearby, nice, night, normal,
        note, nothing, number, numbers, offer, office, online, open, order, other, out, own, paid, part, party, pay,
        paying, people, person, persons, phone, pick, place, places, play, price, priced, problem, question, quick,
        rate, reach, read, real, receive, reference, rent, rental, request, reservation, reserve, restaurant,
        restaurants, return, returning, ride, ring, road, room, round, run, same, schedule, school, search, searching,
        see, seems, sell, sent, service, set, ship, shop, show, side, simple, sister, some, somebody, someone,
        somewhere, son, soon, sort, sound, sounds, speak, special, specifically, spot, start, starting, station, stay,
        staying, store, street, style, support, surname, system, table, talk, team, text, ticket, tickets, today,
        together, total, train, transfer, travel, traveling, travelling, trip, true, turn, type, understand, up, usual,
        value, visit, visiting, walk, watch, water, whole, wife, wonderful, word, worth, write, yours, zip, adults,
        suitable, excellent
    """,
    kinds.NAMELIKE: """
        air, bank, bar, base, bath, bay, beach, bell, bend, big, black, blue, brown, center, centre, chance, church,
        city, cold, cook, cool, cross, dear, enterprise, fair, field, grace, grant, green, head, high, hill, hope, hot,
        house, independence, king, lake, land, large, liberty, life, light, little, long, low, main, man, mark, mobile,
        new, old, orange, park, point, post, reading, red, rich, rose, short, small, strong, summer, surprise, town,
        white, wood, world, young, best, brook, burns, castle, chase, dawn, eagle, early, energy, faith, freedom,
        friendly, gold, golden, guy, harmony, hunt, hurricane, industry, joy, justice, lane, law, march, max, page,
        paradise, pat, plain, progress, rock, sandy, singer, snow, spring, stone, story, sue, swift, sweet, union,
        university, victory, ward, weeks, west, winter, wise
    """,
    kinds.DETERMINER: "the, a, an, my, our, your, his, her, their, this, that, these, those, some, any, another",
    kinds.PREPOSITION: """
        in, on, at, to, into, onto, from, for, with, of, near, via, out of, towards, toward, around, inside, as, within,
        close to, next to, by
    """,
    kinds.COPULA: "is, it's, that's, was, are, be, name's, i'm, am",
    kinds.SUBJECT: """
        i, i'm, i'd, i'll, i've, we, we'd, we've, he, he's, she, she's, they, they're, it's, it'll, that's, that'll,
        there's, it is, that is, that would, it would, it was, i want, i need, i'd like, i would like, i prefer, she'd,
        he'd, they'd, she'll, he'll, they'll, we'll, we're
    """,
    kinds.EMBEDDING: "think, believe, suppose, reckon, say, said, sure, that, what, like, feel, know, mean",
    kinds.BOUNDARY: """
        but, so, because, cause, cos, however, although, though, then, therefore, otherwise, and i, and then, let's,
        make it, can you, could you, would you, will you, can i, could i, may i, can we, could we, how about,
        what about, why not, why don't, why don't you, why can't you, can't you, couldn't you, won't you, wouldn't you,
        can't i, can't we, couldn't we, don't you have, isn't there, don't suppose, have you got, if not, if you can,
        if you could, if i can, if i could, if we can, if we could, wondering if, wonder if, wondered if, see if,
        check if, know if, ask if, find out if, see whether, check whether, know whether, find out whether, as i,
        since i, since it, since we, since my, that's why, which is why, i want, i need, i'd like, i would like,
        i prefer, i'd prefer, i'd rather, i would rather
    """,
    kinds.RESERVATION: "but, only, if, unless, except, provided, although, though, however, as, so, well",
    kinds.AND: "and, plus, and up to",
    kinds.OR: "or, nor, or maybe, or else, or perhaps, either, and or",
    kinds.TO: "to, into, until, till, til, through, thru",
    kinds.BETWEEN: "between",
    kinds.NEGATOR: """
        do not, not, never, neither, nor, don't, doesn't, didn't, can't, cannot, couldn't, won't, wouldn't, shouldn't,
        mustn't, needn't, isn't, aren't, wasn't, weren't, haven't, hasn't, hadn't, ain't, shan't, no longer, no need,
        no way, no more, no wish, no intention, no reason, nobody, no one, none, unable, avoid, skip, exclude,
        excluding, hate, dislike, refuse, forget, forget about, without, instead of, rather than, as opposed to,
        in place of, sick of, tired of, allergic to, against, hold off, hold off on, leave out, stop trying, nothing in,
        nothing on, nothing from, nothing with, nowhere, changed my mind about, never mind the, never mind about,
        rule out, under no circumstances, on no account, in no way, by no means, at no point, no chance,
        not in a million years, no way can i, no way can we, no way i'd, no way i can, i doubt, i doubt i, no plans,
        hardly, nothing wrong with, the last thing i want is, the last thing i want to do is, the last thing i need is
    """,
    kinds.REFUSAL: """
        don't, do not, no need, no longer, never, no wish, no intention, hold off, hold off on, under no circumstances,
        on no account, in no way, by no means, at no point, no chance, not in a million years
    """,
    kinds.EXCEPT: """
        except, except for, other than, apart from, aside from, besides, anything but, anywhere but, any day but,
        any time but, anytime but, anyone but, anybody but, everything but, every day but, all but, any but, bar
    """,
    kinds.NO: "no, nope, nah",
    kinds.UNFIT: """
        is out, are out, no good, no use, impossible, is bad, is a bad, is wrong, was wrong, is the wrong, incorrect,
        was a mistake, by mistake, busy, away, unavailable, booked up, tied up, out of town, i'm abroad, am abroad,
        we're abroad, are abroad, be abroad, in hospital, on holiday, on vacation, at work, i work, i'm working,
        i am working, i'm out, i am out, difficult, tricky, is a problem, inconvenient, too early, too late, too soon,
        too much, too many, too far, too expensive, too high, too low, too little, is off, take me off, take us off,
        done with, finished with, had enough of, a no go, terrible, awful, useless, hopeless, pointless, ridiculous,
        unnecessary, out of the question, a nightmare, awkward, a pain, the worst, is full, is taken, the last thing,
        non starter, nonstarter, wasted on, not a chance, have to work, fully booked, got plans, have plans, a conflict,
        another appointment, clashes, won't cut it, doesn't cut it
    """,
    kinds.REPAIR: """
        sorry, i'm sorry, actually, wait, rather, oops, whoops, pardon, excuse me, hang on, hold on, my bad, make it
    """,
    kinds.RETRACTION: """
        i mean, i meant, i meant to say, make that, or rather, or actually, scratch that, strike that, correction,
        never mind, nevermind, forget that, forget it, ignore that, my mistake, change that to, change it to, no wait,
        wait no, on second thought, on second thoughts, second thoughts, that's wrong, that's not right, i should say,
        i take that back, i changed my mind, i've changed my mind, let me correct that, better make it, better yet,
        disregard that, disregard, skip that, leave it then, don't bother, forget about it, cancel that request,
        what am i saying, scrap that, scrub that
    """,
    kinds.CHANGE: """
        change, move, switch, swap, reschedule, shift, push, postpone, update, increase, reduce, raise, lower
    """,
    kinds.SUPPOSING: """
        what if, what happens if, what happens when, what would happen, what will happen, suppose, supposing, imagine,
        hypothetically, in case, why, how come, should i, should we, do i have to, do i need to, would i have to,
        will i have to, whether, thinking about, thinking of, considering, what does, who said, were to, i were to,
        say i, say we, let's say i, would it cost, will it cost, does it cost
    """,
    kinds.PAST_QUESTION: """
        did i, did we, did you, did they, did my, did the, did it, did someone, did somebody, did anyone, was my,
        was it, was the, was that, was i, has my, has the, has it, has someone, has anyone, have i, have we,
        have you already, have they
    """,
    kinds.WH: "what, what's, when, where, where's, how, how much, how many, how long, which",
    kinds.HOW: "how",
    kinds.RELATIVE: "which, where",
    kinds.DEADLINE: "by",
    kinds.PLEASANTRY: """
        that's all, that is all, that's everything, that is everything, that's it for, that is it for, that will be all,
        that'll be all, that would be all, all i need, all i needed, all set for, done for, how are you, your help,
        how are you doing, helpful, your time, nice day, good day, great day, lovely day, thanks for, thank you for
    """,
    kinds.AUXILIARY: """
        is, are, does, do you, do they, do i, will it, will i, will there, would it, would i, would there, will a,
        will the, would a, would the
    """,
    kinds.POSSIBLE: "possible, ok, okay, alright, all right, able, way, chance, mind, think",
    kinds.AVAILABLE: """
        there, available, availability, have, free, open, work, good, fine, any, anything, option, suit, know, offer
    """,
    kinds.IF: """
        if, unless, provided, providing, as long as, so long as, assuming, only when, on condition, depending, once,
        as soon as, only after, only once, whenever, after you, after it, when it, when they, depends, should it,
        should there
    """,
    kinds.PAST: """
        was supposed, were supposed, was meant to, was due, was expecting, was going to, was told, were told, used to,
        last time, previously, originally, you said, they said, he said, she said, you told me, they told me, it said,
        should have, should've, would have, since, almost, nearly, i already, i've already, we already, i have already,
        accidentally, was scheduled, was booked, you promised, they promised, i'd have, we'd have, would've, could have,
        might have, i wish i, i wish you, i wish it, if only
    """,
    kinds.NARRATIVE: """
        had, did, gave, got, came, went, took, made, paid, sent, bought, sold, left, said, told, saw, found, spent,
        brought, kept, rang, thought, cost me, yesterday, ago, last year, last month, last week, last night,
        the other day, the other night, back then, earlier, already
    """,
    kinds.SPEAKER: "i, i'm, i'd, i'll, i've, we, we'd, we've, i want, i need, i'd like, i would like, i prefer, and i",
    kinds.ADDRESSEE: "you, your, do you, they, their, do they",
    kinds.REPHRASING: "i mean, i meant, i meant to say, or rather, i should say, make that, better yet",
    kinds.DEFINITE: "the, my, our, this, that",
    kinds.TERMS: "fee, fees, charge, charges, cost, costs, price, penalty, extra, difference, cheaper, dearer, happen",
    kinds.RESTRICTING: "just, only, simply",
    kinds.PARTITIVE: "of",
    kinds.HEDGE: """
        maybe, perhaps, possibly, might, not sure, not certain, not really sure, don't know, do not know, dunno, unsure,
        or not, it depends, tentatively, no idea, can't remember, don't remember, i may, we may, may have to, may need,
        may want, could be, let you know, not yet, eventually, at some point, someday, i work in, i work at,
        i work near, i work from home, i'm working in, i'm working at, i'm working near, i'm working from home
    """,
    kinds.LIMIT: """
        before, after, by, until, till, til, at least, at most, up to, under, over, above, below, more than, less than,
        fewer than, no more than, no less than, not more than, not less than, no later than, not later than,
        no earlier than, later than, earlier than, sooner than, greater than, higher than, lower than, cheaper than,
        maximum, minimum, max, prior to, ahead of, beyond, past, upwards of, north of, south of, east of, west of,
        outside of
    """,
    kinds.LIMIT_AFTER: """
        or more, or less, or later, or earlier, or after, or before, or above, or below, or over, or under, or higher,
        or lower, or better, or fewer, or sooner, and up, and above, and over, and under, onwards, at the latest,
        at the earliest, at most, at the most, at least, at the least, max, maximum, minimum, tops, odd, later, earlier,
        at the very latest, at the very earliest, at the very most, at the very least
    """,
    kinds.MODIFIER: """
        half, twice, double, triple, times, per, each, every, apiece, minus, plus, percent, off, more, less, extra, bit,
        and change, next, last, following, previous, ago, after, before, week, weeks, weekend, fortnight, month, months,
        year, years, quarter, eve, monthly, weekly, yearly, daily, point, negative, more than, less than, later than,
        earlier than
    """,
}
