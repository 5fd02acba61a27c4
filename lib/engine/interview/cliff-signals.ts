/**
 * How to tell that a phrase is the speaker's own:
 * - `first-person` names the speaker, as "I don't know" does.
 * - `fragment` has no subject, as "no idea", and so belongs to whoever the sentence is about.
 * - `about-me` describes the speaker whatever its subject is, as "over my head".
 * - `request` hands the choice over, unless its "you" is the product's user.
 * - `alone` counts only as a clause of its own.
 */
export type Voice = 'first-person' | 'fragment' | 'about-me' | 'request' | 'alone'

export interface Signal {
  /** Matched against `PlainWords`: no contractions, and no words such as "really". */
  pattern: RegExp
  voice: Voice
}

/** The clause ends here, or goes on with something that adds nothing. */
const END =
  '(?= (?:[.,?:] |$|(?:please|then|here|for (?:me|us)|on (?:this|that)|i|but|so|and i|as i|because|since|tbh|lol|sorry|thanks|mate|though|yet|to be honest|at all|whatever) ))'
const ME = '(?:i|we)'
const I_AM = '(?:i am|we are)'
const THIS =
  '(?:it|this|that|these|those|the (?:rest|details|choice|decision|tech\\w*))(?: (?:one|part|stuff|side|decision|choice|question))?'
const EXPERTS =
  '(?:you|(?:the|an?|our|your) (?:experts?|engineers?|devs?|developers?|pros|professionals|tech\\w* (?:team|people|folks|person)))'
const KNOWLEDGE =
  '(?:(?:area|field|realm|level) of )?(?:technical )?(?:expertise|knowledge|understanding|skills?(?: ?set| level)?|abilit(?:y|ies)|competence|comprehension|experience|pay ?grade|wheelhouse|comfort zone|ken)'
const TECHNICAL_PERSON =
  '(?:an? |the |much of an? )?(?:engineer|developer|dev|programmer|coder|expert|technical|(?:tech|it|computer|database|backend|software) (?:person|people|guy|savvy|expert|engineer|developer|minded))'

function signals(voice: Voice, sources: string[]): Signal[] {
  return sources.map((source) => ({ voice, pattern: new RegExp(`(?<= )(?:${source})(?= )`, 'gu') }))
}

/** One of these is a cliff. */
export const EXPLICIT_SIGNALS: Signal[] = [
  ...signals('first-person', [
    `${ME} (?:do not|would not|don) (?:know|now|no(?= (?:[.,?]|$|what|how|which|about)))`,
    `${I_AM} not (?:too |so |that |at all |all that )?(?:sure|certain)`,
    `i am not (?:too |that |so |at all )?${TECHNICAL_PERSON}(?: enough)?`,
    `we are not (?:technical(?: enough)?|engineers|developers)|i am no (?:expert|engineer|developer|programmer|technical)`,
    `i am (?:a |so |kind of |getting )?(?:lost|stumped|clueless|confused|stuck|at a loss|in the dark|drawing a blank)`,
    `i am (?:not (?:qualified|the (?:right|best) (?:person|one))|the wrong person)|i do not feel qualified`,
    `i am not (?:too |that )?(?:familiar with|good (?:with|at) (?:tech\\w*|computers|this|that))`,
    `i do not (?:understand|follow|get (?:it|this|that|what|the (?:question|difference)))`,
    `${ME} (?:can not|could not) (?:tell you|answer (?:that|this)|(?:say|tell|answer|decide)${END}|help (?:you )?(?:with that|there|here))`,
    `${ME} know (?:next to |almost )?(?:nothing|zero) about|i wish i knew|i (?:have )?never heard of`,
    `${ME} (?:do not have (?:the|any|enough)|have no|lack the) (?:technical )?(?:expertise|knowledge|background|experience|answer)`,
    `${ME} have (?:not|never) (?:thought (?:about|of) (?:it|that|this)|thought that far|figured (?:that|this|it) out)`,
    `${ME} (?:will |would |have to |will have to )?defer to (?:${EXPERTS}|your \\w+|whoever|engineering)`,
    `${ME} (?:will )?trust (?:you|your (?:judge?ment|call|expertise|advice|choice|recommendation))`,
    `i give up${END}|i need (?:some |your )?help (?:with (?:this|that)|here|deciding|choosing)`,
  ]),
  ...signals('fragment', [
    '(?:no|zero) (?:real |good |clear )?(?:idea|clue)(?! (?:is|was|should|shall|gets?|can|will|must|may|goes|ever|left|box|board|cards?|from|has|\\w+[^e]ed) )',
    '(?:(?:do not have|have not(?: got)?|not got|not) (?:a|an|any|the (?:faintest|foggiest|slightest|first)) (?:idea|clue|scooby))',
    '(?:do not have|have not(?: got)?|not) the (?:faintest|foggiest|slightest)',
    'not (?:too |so |at all )?sure|do not know|clueless',
    'do not understand (?:the|this|that|your) question',
  ]),
  ...signals('about-me', [
    `(?:that is )?(?:beyond|outside(?: of)?|above|out of|past|not (?:in|within)) (?:my|our) ${KNOWLEDGE}`,
    `(?:out of|beyond) (?:my|our) (?:depth|league|element)|(?:over|above) my head|beyond (?:me${END}|what i (?:know|understand))`,
    `(?:not|outside(?: of)?) my (?:area|field|domain|department|world|thing|lane)(?! (?:code|name|manager|rep|team|office|staff|agents?) )`,
    `not my (?:expertise|forte|speciali?ty|strong (?:suit|point)|strength|wheelhouse|cup of tea)`,
    `too (?:technical|complicated|advanced) for me|(?:all )?greek to me|means nothing to me|you (?:have )?lost me`,
    'not something i (?:know|understand|can answer)|your guess is as good as mine|🤷',
  ]),
  ...signals('request', [
    `you (?:can |should |guys |all )?decide|you (?:can |should |guys )?(?:choose|pick)(?: one| something)?${END}`,
    `(?:you )?(?:choose|pick|decide)(?: one| something| that| this| it)? for (?:me|us)|you tell me${END}`,
    `(?:you (?:can )?)?(?:figure|work|sort) ${THIS} out for (?:me|us)|you (?:can )?(?:figure|work|sort) ${THIS} out`,
    `(?:what|which)ever (?:\\w+ )?you (?:would )?(?:thin[kg]|feel|reckon|believe)(?: is| works| would be)?(?: the)? (?:best|right|better)`,
    `(?:what|which)ever (?:\\w+ )?you (?:would )?(?:thin[kg](?! (?:of|about) )|recommend|suggest|reckon|advise|prefer|decide|say${END})`,
    `(?:do|use|pick|choose|go with) (?:what|as) you (?:would )?(?:think|feel|recommend|suggest|see fit)|(?:do )?whatever you (?:want|like)${END}`,
    `(?:pick|choose|do|use|go with) (?:what|whatever|whichever) (?:is best|makes (?:the most )?sense)`,
    `take it from here|you (?:can )?take (?:over|the lead|the wheel)${END}|up to you|over to you${END}|your (?:call|choice|decision)${END}`,
    `(?:leave|leaving) ${THIS} (?:up )?(?:to|with|for) ${EXPERTS}|(?:leave|leaving) ${THIS} in your hands|defer(?:ring)? to you`,
    `you (?:would |will |probably )?know (?:best|better|more)|you are the experts?|use your (?:best |own )?judge?ment|you make the call`,
    `(?:what|which)(?: one)? (?:do|would) you (?:recommend|suggest|advise|think${END})|go with your (?:recommendation|suggestion|judge?ment)`,
    `(?:question|one) for ${EXPERTS}|(?:have|need) to ask ${EXPERTS}|(?:you )?tell me what (?:is best|to (?:use|pick|choose)|i (?:need|should))`,
  ]),
  ...signals('alone', [
    `(?:beats me|search me|who knows|god knows|heaven knows|surprise me|dealer's choice|hard to say|can not say|could not tell you|wish i knew|never thought about (?:it|that)|not technical(?: enough)?)${END}`,
    'what (?:does|do) (?:that|this|it|you|(?:\\w+ ){1,2}?) ?mean|what is (?:that|this)(?= \\?)',
    'what is an? (?:api|back ?-?end|data ?(?:base|store)|server|framework|integration|deployment)',
    `ask ${EXPERTS}${END}|(?<=^ )(?:\\?|pass|help|huh)(?= (?:[.?] )?$)`,
  ]),
]

/** Two of these are a cliff: hedges, fillers and put-offs. */
export const IMPLICIT_SIGNALS: Signal[] = signals('about-me', [
  'maybe|perhaps|probably|possibly|presumably|i guess|i suppose|i assume|i imagine|my guess is|might (?:be|work|need|do)',
  '(?<!(?:would|will|can|it|they) )could be(?! \\w+ed )|i think(?: so)?(?= (?:[.,?] |$))',
  '(?:something|somewhere) like that|or something(?= (?:[.,?] |$))|or whatever|more or less|some (?:kind|sort) of',
  '(?<=(?:^|[.,]|is|am) )(?:kind|sort) of|sorta',
  '(?<!\\d )(?:u+h*m+|h+m+|u+h+|e+r+m+|m{3,}|e+h+)',
  '(?:(?:we|i) (?:can|could|will) |let us )(?:decide|see|(?:figure|work|sort) (?:\\w+ )?out|think about|worry about|deal with|come back to)(?: on)?(?: (?:it|that|this))? later',
  '(?<=(?:^|[.,]) )(?:decide|figure (?:\\w+ )?out) later|we will see(?= (?:[.,?] |$))|cross that bridge|tbd|tbc|to be decided',
  '(?<=(?:^|[.,]|i|we) )(?:have )?not decided|(?:what|which)ever (?:works|is (?:easiest|fine|cheapest|simplest|normal|standard))',
  '(?:anything|either(?: one| way)?) (?:is fine|works|will do)|i do not (?:mind|care)(?! (?:about|if) )|no (?:strong )?(?:preference|opinion)',
  '(?<=(?:^|[.,]|it|that) )does not matter(?= (?:[.,?] |$|much|to me))|it depends(?! on )',
])
