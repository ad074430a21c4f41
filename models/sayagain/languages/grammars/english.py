"""English."""

from sayagain.languages.grammars.base import (
    AFTERNOON,
    AM,
    EVENING,
    NIGHT,
    NO_VALUE,
    PARTS,
    PM,
    SIGNS,
    WRITTEN,
    Language,
    Rules,
    Terms,
    any_of,
    numbered,
    term,
    words,
)

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_DAY_PARTS = term({AM: "morning", AFTERNOON: "afternoon", EVENING: "evening", NIGHT: "night"})
_ANY_PEOPLE = (
    "people|person|persons|ppl|guest|guests|passenger|passengers|individuals|travelers|travellers|diners|heads|"
    "members|pax"
)
_SOME_PEOPLE = (
    "adults|grown ups|children|kids|babies|infants|toddlers|teens|teenagers|seniors|students|men|women|ladies|"
    "gentlemen|boys|girls|guys|friends|buddies|mates|colleagues|coworkers|co workers|clients|employees|sons|daughters|"
    "brothers|sisters|siblings|cousins|nieces|nephews|aunts|uncles|grandchildren|grandkids|girlfriends|boyfriends|"
    "relatives|family members|associates|others"
)

_NUMBER_TERMS: Terms = {
    "minus": term({"-": "minus|negative"}),
    "few": term({2: "a couple|a couple of|couple of|a pair of"}),
    "scale": term(
        {12: "dozen", 100: "hundred", 1000: "thousand|grand", 10**5: "lakh", 10**6: "million", 10**9: "billion"}
    ),
    "short_scale": term({10**6: "mil|mill|mn", 10**9: "bn"}),
    "quarter": term({2: "half", 4: "quarter"}),
    "one_part": term({3: "third", 4: "fourth", 5: "fifth", 8: "eighth", 10: "tenth"}),
    "many_parts": term({3: "thirds", 4: "quarters|fourths", 5: "fifths", 8: "eighths", 10: "tenths"}),
    "counted": term(  # What a number just before it counts. Such a number is no date, time or sum.
        {
            "people": f"{_ANY_PEOPLE}|of us|seat|seats|ticket|tickets|more people|couples",
            "some people": f"{_SOME_PEOPLE}|adult|child|kid|infant",
            "minutes": "second|seconds|sec|secs|minute|minutes|min|mins|moments|more minutes|more seconds",
            "things": "hour|hours|hrs|day|days|nights|week|weeks|month|months|year|years|business days|working days|"
            "star|stars|percent|room|rooms|beds|bags|items|times|miles|kilometers|kilometres|km",
        }
    ),
}
_NUMBER_PHRASES: Rules = {
    "share": {
        "a|one? {denominator=quarter}": 1,
        "a|one {denominator=one_part}": 1,
        "{numerator=count} {denominator=many_parts}": 1,
    },
    "worked": {  # A number that takes working out.
        "{number} and {share} {scale}?": 1,
        "{number} and? {ratio}": 0.01,
        "{share} of? {scale}": 1,
        "{number=few} {scale}": 1,
        "{number} {scale=short_scale}": 1,
        "<!the|this|that|some|a|one point {decimals}": 0.1,
    },
    "quantity": {"{number}": 1, "{worked}": 1, "{number=few}": 1},
    "how_many": {"{count}": 1, "{count=few}": 1},
}

_PARTY_TERMS: Terms = {
    "person": term(
        {
            1: "wife|husband|spouse|partner|fiance|fiancee|girlfriend|boyfriend|other half|mother|mom|mum|father|dad|"
            "son|daughter|brother|sister|cousin|aunt|uncle|niece|nephew|grandmother|grandma|grandfather|grandpa|"
            "grandson|granddaughter|mother in law|father in law|brother in law|sister in law|friend|buddy|mate|"
            "colleague|coworker|co worker|boss|client|assistant|roommate|neighbor|neighbour|adult|child|kid|baby|"
            "infant|toddler|teen|teenager|senior|student|man|woman|lady|boy|girl|other person",
            2: "parents|grandparents|twins|in laws",
        }
    ),
    "persons": term({"each=1": _SOME_PEOPLE, "each=1 total=1": _ANY_PEOPLE, "each=2": "couples"}),
    "alone": any_of(
        "just me|just be me|only be me|only me|me only|just myself|only myself|by myself|on my own|me alone|just for me"
    ),
    "myself": any_of("myself"),
}
_PARTY_PHRASES: Rules = {
    "member": {
        "<!give|get|book|find|tell|show|let|help|call|send|reserve|make|with me|myself each=1": 1,
        "my|our|his|her|their {trait}? {each=person} own=1": 1,
        "a|an|the? {trait}? {each=person}": 1,
        "me|myself each=1 >and": 1,
        "my|our|his|her|their {count} {trait}? {persons} own=1": 1,
        "{tally}": 1,
        "a|one couple each=2 >!of": 1,
        "{count} of my|our {trait}? {persons} own=1": 1,
        "my|our {count} {trait}? {person} each=1 own=1": 1,
        "a guest each=1": 1,
        "my|our|his|her|the? {trait}? {persons} uncounted=1": 1,
        "my|our|his|her|the family|team uncounted=1": 1,
    },
    "tally": {"{count} {trait}? {persons}": 1, "{count} {trait}? {person} each=1": 1, "{count} other each=1": 1},
    "tallies": {"[tally]": 1, "{tallies} [tally]": 1},
    "trait": {"other|more|little|small|young|best|older|younger|close": 1},
    "speaker": {"i each=1 speaker=1": 1},
    "host": {"me|myself each=1 host=1": 1},
    "more": {"the? {count} more|other? each=1": 1},
    "couples": {"{count} couples each=2": 1},
    "members": {"[member]": 1, "{members} and|plus? [member]": 1, "{members} and [speaker]": 1},
}
_NUMBERS = WRITTEN["number"] | {
    "{minus} {quantity}": 1,
    "{worked}": 1,
    "a|one? {denominator=quarter} >!of|past|to|till|after|an|a|hour": 0.01,
    "one {denominator=one_part} >!of": 0.003,
    "{numerator=count} {denominator=many_parts} >!of": 0.1,
    "{number=few}": 0.01,
    "{ratio}": 0.002,
    "{number} m scale=1000000 sure=0.7": 0.1,
    "just|only the {number=one} >!i|that|you|we|with|in|on answer=1": 1e-3,
    "{members} and|plus|with|and_also|as_well_as|along_with [member] party=1": 1,
    "{tallies} [tally] party=1": 1,
    "{members} and [speaker] party=1": 1,
    "{members} with|along_with [host] party=1": 1,
    "[speaker] and [member] party=1": 1,
    "{members} plus [more] party=1": 1,
    "[more] plus [member] party=1": 1,
    "[couples] party=1": 1,
    "{alone} number=1 party=1 >!and|plus": 0.1,
    "<for {myself} number=1 party=1 >!and|plus": 0.003,
    "<party_of|group_of|family_of|table_for|table_of {number=count} counted=people party=named": 0.001,
}

_AMOUNT_TERMS: Terms = {
    "unit": any_of(
        "dollar|dollars|buck|bucks|euro|euros|pound|pounds|pounds sterling|quid|rupee|rupees|yen|yuan|peso|pesos|"
        "franc|francs|rand|dirham|dirhams|usd|eur|gbp|cad|aud|inr|chf|jpy"
    ),
    "subunit": any_of("cent|cents|penny|pennies|pence|paise|¢"),
    "note": term({5: "fiver", 10: "tenner"}),
    "papers": any_of("bills|notes|checks|cheques|coins|payments|deposits|transfers|charges|instalments|installments"),
}
_AMOUNT_PHRASES: Rules = {
    "units": {
        "{quantity} us|u_s|american|canadian|australian|british|indian|swiss? {unit}": 1,
        "{sign} {quantity} {unit}?": 1,
        "usd|eur|gbp|cad|aud|inr|chf|rs {number}": 0.3,
        "a {unit} number=1": 1,
    },
}
_AMOUNTS = WRITTEN["amount"] | {
    "{minus}? {units}": 1,
    "{worked}": 1,
    "{minus} {quantity}": 1,
    "{sign} {number} m scale=1000000": 1,
    "{minus}? {units} and? {cents} {subunit}": 100,
    "{units} and? {cents} p|c": 100,
    "{number} and {cents} {subunit}": 100,
    "{minus}? {quantity} {unit} {cents}": 1,
    "a {unit} {cents} number=1": 1,
    "{units} and {cents}": 0.03,
    "{units} and a {denominator=quarter}": 1,
    "{share} of? a {unit}": 1,
    "{cents=count} {subunit}": 1,
    "a cent|penny cents=1": 1,
    "{cents} p|c >!m": 0.01,
    "a? {number=note}": 1,
    # So many of a sum: "three $200 checks", "two fifty dollar checks", "two payments of $50".
    "{times=several} {sign} {number} sure=0.45": 1,
    "{times=several} {number} dollar|pound|euro >!and sure=0.45": 3,
    "{times=several} {papers} of|for {units} sure=0.45": 1,
    "{units} {papers} sure=0.6": 1,
}

_DATE_TERMS: Terms = {
    "month": numbered(
        "january|jan february|feb march|mar april|apr may june|jun july|jul august|aug september|sep|sept "
        "october|oct november|nov december|dec",
        start=1,
    ),
    "weekday": numbered(_WEEKDAYS, start=0) | term({1: "tue|tues", 2: "weds", 3: "thu|thur|thurs", 4: "fri"}),
    "short_weekday": term({0: "mon", 2: "wed", 5: "sat", 6: "sun"}),  # These are words too.
    "weekdays": numbered(_WEEKDAYS.replace("day", "days"), start=0),
    "days_away": term(
        {
            -2: "day before yesterday|night before last",
            -1: "yesterday|last night",
            0: "today|tonight|tonite|this morning|this afternoon|this evening",
            1: "tomorrow|tmrw|tommorow|tomorow|tommorrow",
            2: "day after tomorrow",
        }
    ),
    "which": term(
        {
            "this": "this",
            "coming": "coming|this coming|upcoming|this upcoming",
            "next": "next|this next",
            "last": "last|past|this past|this last|previous",
        }
    ),
    "weeks_away": term(
        {
            -2: "week before last",
            -1: "last week|last weeks|previous week",
            0: "this week|this weeks|current week",
            1: "next week|next weeks|coming week",
            2: "week after next",
        }
    ),
    "months_away": term({-1: "last month", 0: "this month", 1: "next month", 2: "month after next"}),
    "years_away": term({-1: "last year", 0: "this year", 1: "next year"}),
    "period": term(
        {"1d": "day|days", "7d": "week|weeks", "14d": "fortnight", "1m": "month|months", "12m": "year|years"}
    ),
    "weeks": term({"7d": "week|weeks", "14d": "fortnight"}),
    "sense": term({"+": "after|following", "-": "before|prior to|ahead of"}),
    "month_end": term({"about": "end of", "exact": "last day of|last day in|last of"}),
    "holiday": term(
        {
            "month=1 day=1": "new years|new years day|new year day",
            "month=1 nth=3 weekday=0": "martin luther king day|martin luther king jr day|mlk day",
            "month=2 nth=3 weekday=0": "presidents day",
            "month=2 day=14": "valentines|valentines day|valentine day|st valentines day",
            "month=3 day=17": "st patricks day|saint patricks day|st paddys day",
            "month=4 day=1": "april fools|april fools day",
            "month=6 day=19": "juneteenth",
            "month=7 day=1": "canada day",
            "month=7 day=14": "bastille day",
            "month=10 day=31": "halloween",
            "month=11 day=5": "bonfire night|guy fawkes night",
            "month=11 day=11": "veterans day|remembrance day|armistice day",
            "month=12 day=24": "christmas eve|xmas eve",
            "month=12 day=25": "christmas|christmas day|xmas|xmas day",
            "month=12 day=26": "boxing day",
            "month=12 day=31": "new years eve|new year eve|hogmanay",
            # Other countries keep these on other days.
            "month=7 day=4 sure=0.7": "independence day",
            "month=5 nth=-1 weekday=0 sure=0.7": "memorial day",
            "month=9 nth=1 weekday=0 sure=0.7": "labor day",
            "month=11 nth=4 weekday=3 sure=0.7": "thanksgiving|thanksgiving day",
        }
    ),
    "lone_weekday": term({0: "mon", 5: "sat", 6: "sun"}),  # As a token, "we'd" is "wed".
    "heard_month": term({2: "to|too", 4: "for"}),
}
_DATE_PHRASES: Rules = {
    "full_year": {"{year}": 1, "{year=decade} {plus=last_digit}": 0.3, "{year=millennium} and? {plus=count}": 1},
    "of_year": {"of|in|in_the_year? {full_year}": 1, "of? {years_away}": 1},
    "day_name": {"{weekday}": 1, "{weekday=short_weekday}": 1},
    "near_day": {
        "<!every|each|every_other {which}? {weekday}": 1,
        "{which} {weekday=short_weekday}": 1,
        "<on {weekday=short_weekday}": 1,
        "{days_away}": 1,
    },
    "also": {"{which}? {day_name} {part_of_day}?": 1, "{days_away} {day_name}?": 1},  # "FRIDAY the fifth"
    "month_day": {
        "{month} the? {day}": 1,
        "the? {day} day_of|of? {month}": 0.5,
        "{month} on the {day=ordinal}": 0.5,
        "the? {day=ordinal} in {month}": 0.5,
    },
    "in_month": {"{which}? {month} {of_year}?": 1, "the? {months_away}": 1, "the month this_month=1": 1},
    "length": {
        "{how_many} more? {period}": 1,
        "a {period}": 1,
        "half a year count=6 period=1m": 1,
        "{how_many} {period} and? {extra=count} {extra_period=period}": 1,
        "a {period} and {extra=count} {extra_period=period}": 1,
        "{how_many} {period} and a {extra_period=period}": 1,
        "a {period} and a {extra_period=period}": 1,
    },
    "in_weeks": {"{how_many} {period=weeks}": 1, "a {period=weeks}": 1},
}
_NO_NOUN = ">!one|ones|time|option|choice|floor|class|name|digit|number|thing|of|week|half|oclock|train|bus|flight"
_LONE_DAY = f"{{day=ordinal}} {_NO_NOUN}"
_DATES = WRITTEN["date"] | {
    "{also}? {month_day} {of_year}?": 1,
    "{also} on {month_day} {of_year}?": 1,
    "{month_day} {of_year}? on? {day_name}": 1,
    "{which} {month_day}": 1,
    "{also}? {month} {day_and_year}": 1,
    "the? {day=ordinal} of? may {month=nth_month} {full_year} sure=0.7": 1,  # "The", misheard.
    f"the {{day=late_ordinal}} {_NO_NOUN}": 1.5e-5,
    "{year} {month_day}": 0.3,
    "{also}? {month_day} {year=two_digits}": 0.002,
    "{month_day} of|in {year=two_digits}": 0.1,
    "{month} of? {full_year}": 0.1,  # No date, but not "march twenty" either.
    "{also} {written=numeric_date}": 1,
    "{also} {written=day_and_month}": 1,
    "{written=numeric_date} {day_name}": 1,
    "{also}? the? {first} the? {second} of|in? {full_year}": 0.002,
    "{also}? the? {day} of the? {month=month_number} {of_year}": 0.1,
    "{also}? the? {day} of the? {month=month_number} {year=two_digits}": 0.001,
    "{also}? the? {day=ordinal} of the? {month=nth_month}": 0.01,
    "{day} {month=heard_month} {year} sure=0.6": 2e-8,
    "{also}? the? {day=ordinal} day? of the month": 1,
    "{also} the? {day=ordinal}": 1,
    "{also} the {day}": 0.01,
    "{day_name} {day} >!am|pm|a_m|p_m|oclock": 0.005,
    "the {day=ordinal} on|a? {day_name}": 0.01,
    "{also}? the? {day=ordinal} day? of|in? the? {months_away}": 1,
    "the? {day} of {months_away}": 1,
    "{months_away} on? the? {day=ordinal}": 1,
    f"on the {{day}} {_NO_NOUN}": 1e-4,
    f"the {{day}} {_NO_NOUN}": 2e-6,
    "<!i|we|he|she|the {weekday=lone_weekday}": 1e-4,
    "{day_name} next >!week|month|year which=next": 1,
    "{day_name} last >!week|month|year which=last": 1,
    "the? following {day_name} sure=0.7": 1,
    "{month_end} the|this year month=12 years_away=0": 1,
    "{month_end} {years_away} month=12": 1,
    "the? first day? of {years_away} month=1 day=1": 1,
    f"<by|for|until|till|from|before|after the {_LONE_DAY}": 1e-4,
    f"the {_LONE_DAY}": 3e-6,
    f"<!a|one|per|my|your|at {_LONE_DAY}": 1e-6,
    "{near_day} {part_of_day}?": 1,
    "{days_away} {weekday}": 1,
    "this? {day_name} {part_of_day}? of|in? the? {weeks_away}": 1,
    "{weeks_away} on? {day_name}": 1,
    "the? {day_name} after next which=next period=7d sure=0.75": 1,
    "the? {day_name} before last which=last period=7d sense=- sure=0.75": 1,
    "the? {nth} {day_name} of|in {in_month}": 1,
    "the? last|final {day_name} of|in {in_month} nth=-1": 1,
    "the? {nth} to? last {day_name} of|in {in_month} from_end=1": 1,
    "the? {nth} {day_name} {sense} [date]": 1,
    "the? {day_name} {sense} [date]": 1,
    "{month_end} {in_month}": 1,
    "<!merry|happy {which}? {holiday} {of_year}?": 1,
    "in {length} time?": 1,
    "<after {length} sure=0.7": 0.01,
    "{length} ago|back sense=-": 1,
    "{length} from_now|hence|away": 1,
    "{length} later|out sure=0.7": 0.1,
    "in? {length} {sense} [date]": 1,
    "<!for in? {length} from [date]": 1,
    "<!for|a|the|per|next|this|last|one week from [date] period=7d sure=0.75": 1,
    "<for {length} from {days_away}": 1e-3,
    "<!any|some|every|a the? day {sense} [date] period=1d": 1,
    "the? {count=nth} to? last day of|in {in_month} month_end=exact": 1,
    "{full_year} on {month_day}": 0.3,
    "the night|eve before|of [date] period=1d sense=- sure=0.5": 0.1,
    "<!for {in_weeks} on? {near_day}": 0.3,
    "{in_weeks} ago on? {near_day} sense=- which=this": 1,
    "{near_day} {period=weeks}": 0.3,
    "{day_name} in {in_weeks} time? that_week=1": 1,
    "in {in_weeks} time? on {day_name} that_week=1": 1,
    "{day_name} {in_weeks} ago that_week=1 sense=-": 1,
    "{nth=count} {weekday=weekdays} from now sense=+": 1,
    "{nth=count} {weekday=weekdays} ago|back sense=-": 1,
}

_TIME_TERMS: Terms = {
    "meridiem": term({AM: "am|a m", PM: "pm|p m"}),
    "part_of_day": _DAY_PARTS,
    "in_part": {f"in the {part}": hours for part, hours in _DAY_PARTS.items()}
    | term({AM: "in the am|in morning", PM: "in the pm", EVENING: "in evening", NIGHT: "at night"}),
    "day_part": {  # These words are a date's too.
        f"{day} {part}": hours
        for name in ("this", "tomorrow", "yesterday", "last", *_WEEKDAYS.split())
        for day in (name, f"on {name}", f"this {name}", f"next {name}")
        for part, hours in _DAY_PARTS.items()
    }
    | term({"17-25": "tonight|tonite"}),
    "noon": term({12: "noon|noonish|midday|mid day", 0: "midnight"}),
    "fraction": term({15: "quarter|a quarter", 30: "half"}),
    "direction": term({"+": "past|after", "-": "to|till|til|before"}),
    "clock_unit": term({1: "minute|minutes|min|mins", 60: "hour|hours|hr|hrs"}),
    "an_hour": term(
        {
            15: "a quarter of an hour|quarter of an hour|a quarter hour",
            30: "half an hour|a half hour|half hour",
            45: "three quarters of an hour",
            60: "an hour",
            90: "an hour and a half",
        }
    ),
}
_TIME_PHRASES: Rules = {
    "target": {"{hour} oclock|o_clock?": 1, "{noon}": 1},
    "face": {  # A time, whatever stands around it.
        "{clock} oclock?": 1,
        "{hour} {minute}? oclock|o_clock": 1,
        "{offset=fraction} {direction} {target}": 1,
        "a? quarter of {target} offset=15 direction=- sure=0.75": 0.1,
        "{offset=minutes} minute|minutes|min|mins {direction} {target}": 1,
        "{offset=minutes} past {target}": 1,
        "<!from|between {offset=minutes} {direction} {noon}": 1,
    },
    "short_of_hour": {  # "For ten after six" is a party and a limit.
        "<!from|between {offset=round_minutes} to|till|til {hour} oclock? direction=- range=1": 1,
        "<!for|of {offset=round_minutes} {direction=sense} {hour} oclock?": 1,
    },
    "loose": {
        "{hour} {minute}?": 1,
        "{clock=dotted}": 1,
        "{clock=military}": 0.02,
        "half {hour} offset=30": 1,
        "{short_of_hour}": 1,
    },
    "any_time": {"{face} ish?": 1, "{loose} ish?": 1},
    "duration": {
        "{lasting=measure} {clock_unit}": 1,
        "{lasting=few} {clock_unit}": 1,
        "{lasting=an_hour}": 1,
        "{lasting=count} hour|hours and? {extra=minutes} minute|minutes|min|mins clock_unit=60": 1,
        "an hour and {extra=minutes} minute|minutes|min|mins? lasting=60": 1,
        "{lasting=count} hours and a half clock_unit=60 extra=30": 1,
    },
}
_TIMES: dict[str, float] = {
    "{face} ish?": 1,
    "{any_time} {hours=meridiem} {in_part}?": 1,
    "{any_time} {hours=in_part}": 1,
    "{clock} {hours=part_of_day}": 1,
    "{loose} {hours=part_of_day}": 0.003,
    "{loose} p hours=12-24": 0.003,
    "{hours=in_part} at|around {any_time}": 1,
    "{face} ish? >{hours=day_part}": 1,
    "<at|around|about|by|until|till|after|before {loose} ish? >{hours=day_part}": 1,
    "<!for|of {loose} ish? >{hours=day_part}": 0.01,
    "<for {loose} ish? >{hours=day_part}": 1e-4,
    "<{hours=day_part} at|around|about|at_about|at_around {any_time}": 1,
    "<{hours=part_of_day} at {any_time}": 0.3,
    "<!good {hours=part_of_day} {face}": 1,  # As in Indian English: "evening 6:45".
    "<!good {hours=part_of_day} {loose}": 0.003,
    "{any_time} sharp {hours=in_part}": 1,
    "<{hours=day_part} {face}": 1,
    "<{hours=day_part} {loose}": 0.002,
    "at {loose} ish? >!point|time|go|of": 0.005,
    "<by|until|till|after|before|at_about|at_around {loose}": 0.002,
    "<around|around_about {loose}": 5e-4,
    "{loose} ish|sharp": 0.003,
    "{clock=military} hours|hrs all_day=1": 0.01,
    "{clock} hours|hrs all_day=1": 1,
    "{hour=late_hour} {minute} hours|hrs": 0.01,
    "{hour} h {minute} all_day=1": 1,
    "{hour}? oclock? {noon}": 1,
    "{clock} {noon}": 1,
    "half {hour} offset=30": 0.01,
    "{short_of_hour}": 0.001,
    "in {duration} time?": 1,
    "{duration} from now": 1,
    "{duration} {sense} [time]": 1,
    "{duration} ago sense=-": 1,
}

_DIGIT_TERMS: Terms = {
    "edge": term({"end": "last|final|end|ends|ending|finishes", "start": "start|starts|starting|begins|beginning"}),
    "place": any_of("digit|digits|number|numbers|figure|figures|part|bit|group"),
    "is": any_of("is|are|was|were|should be|its|it is|in|with"),
    "not": any_of("not|instead of|rather than|and not"),
}
_PARTS: Rules = {
    "digits": PARTS["digits"]
    | {
        "the? {edge} {count}? {place}? {is} a|an? {group}": 1,
        "the? {edge} {count}? {place} a|an? {group}": 1,
        "the? {edge} one {is} a|an? {group}": 1,
        "the? {ordinal} {place} {is}? a|an? {group}": 1,
        "the? {ordinal} one? {is} a|an? {group}": 1,
        "the? first {count} {place}? {is} {group} edge=start": 1,
        "the? {ordinal} to|from? the? {edge} {place}? {is} a|an? {group}": 1,
        "{group} at|on the {edge}": 1,
        "{group} {not} a|an? {old=group}": 1,
        "the? {edge} {place}? {is} a|an? {group} {not} a|an? {old=group}": 1,
        "the? {ordinal} {place} {is} a|an? {group} {not} a|an? {old=group}": 1,
        "not a|an? {old=group} but|its a|an? {group}": 1,
        "the {old=group} should be a|an? {group}": 1,
        "the? area code {is}? {group} edge=start": 1,
    },
    "date": {
        "<!a|one {day} >!one|time": 0.5,
        "{year=two_digits}": 0.5,
        "the {day} >!one|time": 1,
        "{full_year}": 1,
        "in|of? {month} {of_year}? >!i|we|be": 1,
        "the? {weeks_away}": 1,
        "{months_away}": 1,
        "{years_away}": 1,
    },
    "time": PARTS["time"]
    | {
        "<!i {hours=meridiem} >!i": 1,
        "{hours=in_part}": 1,
        "<!good {hours=part_of_day}": 1,
        "{hour} oclock": 0.5,
        "{offset=fraction} {direction} {hour}?": 1,
    },
    "amount": {"and {cents} {subunit}": 1},
}

ENGLISH = Language(
    "en",
    decimal_mark=".",
    twelve_hour_clock=True,
    has_number_words=True,
    digit_words=term(
        {0: "oh|o|naught", 9: "niner", 10**5: "lakh|lakhs|lac|lacs", 10**7: "crore|crores", 10**12: "trillion"}
    ),
    homophones=term({0: "owe", 1: "won", 2: "to|too", 3: "free", 4: "for|fore", 8: "ate"}),
    joiners=words("and"),
    articles=words("a"),
    points=words("point dot"),
    halves=(("and", "a", "half"),),
    half="half",
    repeats={"double": 2, "triple": 3, "treble": 3, "quadruple": 4},
    multipliers={"k": 1000, "grand": 1000, "dozen": 12},
    ordinal_endings=words("st nd rd th"),
    fillers=words("uh um umm uhm er erm ah eh hm hmm mm dash hyphen"),
    doubtful={"one": 0.2, "oh": 0.002, "o": 0.002},
    pronoun_before=words("the that this which any every each another other some"),
    pronoun_after=words("moment second sec minute of"),
    links=words("and then followed by number is"),
    openers=words("dtmf plus area country code"),
    closers=words("pound hash"),
    subjects=term(
        {
            "people": "party|group|covers|headcount|attendees|visitors|riders|occupants|participants",
            "phone": "phone|telephone|tel|mobile|cell|cellphone|callback|landline|fax",
            "minutes": "duration",
            "birth": "birth|dob|born|birthdate",
            "things": "rating|age",
        }
    ),
    hints=_DAY_PARTS | term({"5-11": "breakfast", "11-15": "lunch", EVENING: "dinner|supper", NIGHT: "tonight"}),
    greetings=words("good"),
    terms=SIGNS | _NUMBER_TERMS | _PARTY_TERMS | _AMOUNT_TERMS | _DATE_TERMS | _TIME_TERMS | _DIGIT_TERMS,
    phrases=_NUMBER_PHRASES | _PARTY_PHRASES | _AMOUNT_PHRASES | _DATE_PHRASES | _TIME_PHRASES,
    rules={
        "number": _NUMBERS,
        "amount": _AMOUNTS,
        "date": _DATES,
        "time": _TIMES,
        NO_VALUE: {
            "a? few|several|many {scale} {unit}?": 1e4,
            "{number} something|odd {unit}": 1e4,
            "on {day=ordinal} thought|thoughts": 1e4,
            "good_friday|black_friday|cyber_monday|easter_sunday|easter_monday|palm_sunday|ash_wednesday": 1e4,
        },
    },
    parts=_PARTS,
    starts={
        "date": {"{month} the?": 1, "the? {day} of the?": 1, "{month_day} {century}": 1},
        "time": {"{fraction} {direction}": 1, "{round_minutes} {direction}": 1},
        "amount": {"{number} {unit}? and|point": 1},
        "number": {"{number} and|point": 1},
    },
)
