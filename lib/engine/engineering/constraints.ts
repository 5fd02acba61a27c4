import { affirms } from './cues'

export type Constraint = 'alone' | 'small-team' | 'large-team' | 'hurried' | 'deadline' | 'low-budget' | 'new-to-code'

interface Reading {
  /** Its line in the hand-off. `plain` or `aboutTeam` must match it, since the hand-off is what gets weighed. */
  line: string
  /** Completes "a team that …". */
  team: string
  guidance: string | null
  /** Counts wherever people speak of themselves. */
  plain: RegExp
  /** Counts only where the team is the subject: "alone" or "next week" may as well describe the product's users. */
  aboutTeam: RegExp
}

const BUILDERS = '(?:developers?|engineers?|devs?|programmers?)'
const FEW = '(?:two|three|four|[2-4]|a couple of)'
const MANY = String.raw`(?:eight|nine|ten|twelve|fifteen|twenty|thirty|forty|fifty|[89]|[1-9]\d\d?)`
const HELPER =
  '(?:my|our|an?|one) (?:nephew|niece|son|daughter|brother|sister|cousin|husband|wife|partner|friend|neighbou?r|colleague|student|intern|volunteer|freelancer|contractor)'
/** Up to 2,999, which buys a few days of a developer's time. */
const SMALL_SUM = String.raw`(?:\d{1,3}|[12],?\d{3}|[12]k|(?:a few|a couple of|\w+) hundred)`
const NOT_A_RATE = String.raw`(?! ?(?:k|m|thousand|million|grand|(?:an?|per|each|/) ?(?:hour|day|week|month))\b| \d{3})`
const cue = (source: string): RegExp => new RegExp(String.raw`(?<![\w,.$£€])(?:${source})(?![\w]|[,.]\d)`, 'i')

export const CONSTRAINTS: Record<Constraint, Reading> = {
  alone: {
    line: 'Working alone',
    team: 'is one person',
    guidance: 'Favour what needs little upkeep',
    plain: cue(
      String.raw`(?:working|building (?:it|this)) (?:alone|by myself|on my own)|solo (?:founder|developer|dev)|(?:i['’]m|i am) the only ${BUILDERS}|it['’]?s just me`,
    ),
    aboutTeam: cue(
      String.raw`(?:(?:just|only) (?:me|myself)|by myself|on my own|alone|solo)(?!,? (?:and|plus|with)\b)|(?:one|1|a single) (?:person|freelancer|${BUILDERS})|(?<!(?:and|plus|with) )${HELPER}(?=$|[.,]| (?:will|is|can|has|builds|does|who|in)\b)(?!, (?:an?|my|our|one|two) (?!\w+ budget|month|week))|^(?:me|myself)(?=$|\.|, (?:in|by|with no|on)\b)|i(?: will|['’]ll) (?:build|do|make) it(?: myself|(?= with (?:an? )?(?:AI|coding agent)))`,
    ),
  },
  'small-team': {
    line: 'A small team',
    team: 'is small',
    guidance: 'Favour what needs little upkeep',
    plain: cue(`${FEW} ${BUILDERS}`),
    aboutTeam: cue(
      `(?:small|tiny) team|team of ${FEW}|${FEW} (?:of us|people|volunteers|students|freelancers|friends)|(?:me|myself),? (?:and|plus|with) (?:a|an|my|one)`,
    ),
  },
  'large-team': {
    line: 'A large team',
    team: 'is large',
    guidance: null,
    plain: cue(`${MANY} ${BUILDERS}|(?:platform|ops|devops|infrastructure) team`),
    aboutTeam: cue(`(?:large|big) team|several teams|team of ${MANY}|${MANY} (?:of us|people)`),
  },
  hurried: {
    line: 'Short of time',
    team: 'is short of time',
    guidance: 'Favour what is ready-made',
    plain: cue(
      String.raw`asap|as soon as possible|tight deadline|(?:launch|ship|go live|need (?:it|this)(?: \w+)?) (?:by|in|within|before) (?:next (?:week|month)|\w+day|\w+ (?:days|weeks?)|a month)`,
    ),
    aboutTeam: cue(
      String.raw`short of time|in a (?:hurry|rush)|urgent\w*|(?:next|this|end of the) (?:week|month)|(?:by|before) \w+day|tomorrow|(?:a|an?other|one|two|three|four|five|six|eight|few|couple of|[1-8]) weeks?|\d\d? days|(?:in|within|have) (?:a|one|1) month`,
    ),
  },
  deadline: {
    line: 'A deadline',
    team: 'has a deadline',
    guidance: null,
    plain: cue('our deadline is'),
    aboutTeam: cue(
      '(?:a|the) deadline|(?:by|before|in time for) (?:the )?(?:end of |next |mid-)?(?:january|february|march|april|may|june|july|august|september|october|november|december|spring|summer|autumn|winter|easter|christmas|q[1-4]|(?:the )?year)',
    ),
  },
  'low-budget': {
    line: 'A small budget',
    team: 'has little money',
    guidance: 'Favour what costs little to run',
    plain: cue(
      String.raw`(?:no|zero|small|tight|tiny|low|limited|little|hardly any|not much(?: of a)?|don['’]?t have (?:a|much|a big)) budget(?! (?:limit|cap|constraint|problem|worr))|budget is (?:very |really )?(?:small|tight|tiny|low|limited|zero)|shoestring|bootstrapp\w+`,
    ),
    aboutTeam: cue(
      String.raw`(?:no|little|not much|hardly any|don['’]?t have (?:much|any)) money|cheap\w*|free tier|for free|can(?:['’]?t|not) (?:afford|spend)|(?:[$£€]\d\d?|\d\d? (?:dollars|euros|pounds)) ?(?:a|per|/) ?month|(?:[$£€] ?${SMALL_SUM}|(?<!\d )${SMALL_SUM} ?(?:dollars|euros|pounds|quid|bucks|[$£€]))${NOT_A_RATE}`,
    ),
  },
  'new-to-code': {
    line: 'Little technical experience',
    team: 'is new to building software',
    guidance: 'Favour what is widely used and well explained',
    plain: cue(
      String.raw`(?:(?:i['’]?m|i am|we['’]re|we are) not (?:very |that |a |an )?(?:technical|tech person|${BUILDERS}))|(?:i|we) (?:can(?:['’]?t|not)|don['’]?t) (?:code|program)|never (?:coded|programmed|built (?:an app|software|a website))`,
    ),
    aboutTeam: cue(
      '(?:little|no) (?:technical|coding) (?:experience|background)|non-?technical|beginners?|learning to code',
    ),
  },
}

/** The constraints that a sentence states. */
export function constraintsIn(sentence: string, isAboutTeam: boolean): Constraint[] {
  const isOwn = isAboutTeam || /\b(?:i|me|my|we|our|us)\b/i.test(sentence)
  return (Object.keys(CONSTRAINTS) as Constraint[]).filter((constraint) => {
    const { plain, aboutTeam } = CONSTRAINTS[constraint]
    return (isOwn && affirms(sentence, plain)) || (isAboutTeam && affirms(sentence, aboutTeam))
  })
}

/** Under any of these, a heavy choice is over-engineering. */
export const LEAN: Constraint[] = ['alone', 'small-team', 'hurried', 'low-budget']
