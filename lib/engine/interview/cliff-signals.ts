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
export const FILLER = '(?:u+h*m+|h+m+|u+h+|e+r+m+|m{3,}|e+h+)'
const ME = '(?:i|we)'
const I_AM = '(?:i am|we are)'
const THIS =
  '(?:it|this|that|these|those|the (?:rest|details|choice|decision|tech\\w*))(?: (?:one|part|stuff|side|decision|choice|question))?'
const EXPERTS =
  '(?:you|(?:the|an?|our|your) (?:experts?|engineers?|devs?|developers?|pros|professionals|(?:tech\\w*|it|dev) (?:team|people|folks|person|guy|department)|cto|programmers?))'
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
    `i do not (?:understand|follow(?! up )|get (?:it|this|that|what|the (?:question|difference)))`,
    `${ME} (?:can not|could not) (?:tell you|answer (?:that|this)|(?:say|tell|answer|decide)${END}|help (?:you )?(?:with that|there|here))`,
    `${ME} know (?:next to |almost )?(?:nothing|zero) about|i wish i knew|i (?:have )?never heard of`,
    `${ME} (?:do not have (?:the|any|enough|an?|much)|have (?:no|zero|limited)|lack(?: the)?) (?:technical |tech |good |real )?(?:expertise|knowledge|background|experience|understanding|answer|know-how)`,
    `${ME} have (?:not|never) (?:thought (?:about|of) (?:it|that|this)|thought that far|figured (?:that|this|it) out)`,
    `${ME} (?:will |would |have to |will have to )?defer to (?:${EXPERTS}|your \\w+|whoever|engineering)`,
    `${ME} (?:will )?trust (?:you|your (?:judge?ment|call|expertise|advice|choice|recommendation))`,
    `${ME} do not (?:think|feel(?: like)?|believe) (?:that )?${ME} (?:know|understand|can (?:answer|say|decide|judge)|am (?:qualified|technical|the (?:right|best) (?:person|one))|have (?:enough|the) (?:knowledge|expertise))`,
    `i (?:am (?:not (?:able|equipped|in a position)|unable) to|do not (?:know|have) enough(?: \\w+)? to|would not be able to) (?:say|answer|decide|judge|choose|tell|comment)`,
    `i (?:can not|could not) (?:judge|comment|speak to|choose${END}|make (?:that|this) (?:call|decision)|think of an answer)|i would (?:only )?be guessing`,
    `i am (?:only )?(?:an?|the) (?:\\w+ ){1,2}(?:, |and )?not ${TECHNICAL_PERSON}|i am (?:bad|terrible|useless|hopeless|rubbish|no good) (?:with|at) (?:tech\\w*|computers|this|that)`,
    `i am not (?:too |that |so )?(?:following|clear (?:on|about|what)|knowledgeable|experienced enough|confident (?:about|answering|enough|in (?:this|that)))|i am (?:overwhelmed|baffled)${END}`,
    `i do not (?:do (?:the )?tech\\w*|code${END}|speak tech\\w*)|i (?:have )?never (?:done|dealt with|thought about) (?:this|that|it)`,
    `${ME} know (?:only )?(?:hardly|barely) anything|i (?:hardly|barely) (?:know|understand)|i defer${END}|i am (?:happy to be guided|open to (?:your )?(?:suggestions|advice|recommendations))`,
    `i give up${END}|i need (?:some |your )?help (?:with (?:this|that)|here|deciding|choosing)`,
  ]),
  ...signals('fragment', [
    '(?:no|zero) (?:real |good |clear )?(?:idea|clue)(?! (?:is|was|should|shall|gets?|can|will|must|may|goes|ever|left|box|board|cards?|from|has|\\w+[^e]ed) )',
    '(?:(?:(?:do|would) not have|have not(?: got)?|not got|not) (?:a|an|any|the (?:faintest|foggiest|slightest|first)) (?:idea|clue|scooby|notion))',
    '(?:do not have|have not(?: got)?|not) the (?:faintest|foggiest|slightest)',
    'not (?:too |so |at all )?sure|not certain(?= (?:[.,?] |$|about|what|which|how|yet|tbh))|do not know|clueless',
    'do not understand (?:the|this|that|your) question',
  ]),
  ...signals('about-me', [
    `(?:that is )?(?:beyond|outside(?: of)?|above|out of|past|not (?:in|within)) (?:my|our) ${KNOWLEDGE}`,
    `(?:out of|beyond) (?:my|our) (?:depth|league|element)|(?:over|above) my head|beyond (?:me${END}|what i (?:know|understand))`,
    `(?:not|outside(?: of)?) my (?:area|field|domain|department|world|thing|lane|territory|turf|line of work)(?! (?:code|name|manager|rep|team|office|staff|agents?) )`,
    `not my (?:expertise|forte|speciali?ty|strong (?:suit|point)|strength|wheelhouse|cup of tea)`,
    `too (?:technical|complicated|advanced) for me|(?:this|that) is (?:getting |all )?too technical${END}|(?:all )?greek to me|means nothing to me|you (?:have )?lost me`,
    `a (?:\\w+ )?(?:mystery|black box|foreign language) to me|(?:gibberish|jargon|lost) (?:to|on) me|makes? no sense to me|(?:does|do) not (?:mean (?:anything|much)|make (?:much |any )?sense) to me|you are losing me`,
    `my ${KNOWLEDGE} (?:runs out|ends|stops)|(?:limit|end|edge|extent)s? of (?:my ${KNOWLEDGE}|what i (?:know|understand))|more than i (?:know|understand)|not for me to (?:say|decide)|not my call`,
    `(?:question|one|something|matter|decision) for ${EXPERTS}${END}|asking the wrong person|you have (?:got )?me there|(?:someone|somebody) (?:more )?technical (?:should|will|would|can|needs|has)`,
    'not something i (?:would )?(?:know|understand|can (?:answer|decide|judge))|your guess is as good as mine|🤷',
  ]),
  ...signals('request', [
    `you (?:can |could |should |to |get to |will have to |had better )?(?:decided?|(?:choose|chose|pick(?:ed)?)(?: one| something| that| this| it)?${END})`,
    `you (?:can |could |should )?(?:handle|take care of|deal with) ${THIS}${END}|(?:recommend|suggest) (?:something|one)${END}`,
    `(?:you )?(?:choose|pick|decide)(?: one| something| that| this| it)? for (?:me|us)|you tell me${END}`,
    `(?:you (?:can )?)?(?:figure|work|sort) ${THIS} out for (?:me|us)|you (?:can )?(?:figure|work|sort) ${THIS} out`,
    `(?:what|which)ever (?:\\w+ )?you (?:would )?(?:thin[kg]|feel|reckon|believe)(?: is| works| would be)?(?: the)? (?:best|right|better)`,
    `(?:what|which)ever (?:\\w+ )?you (?:would )?(?:thin[kg](?! (?:of|about) )|recommend|suggest|reckon|advise|prefer|decide|say${END})`,
    `(?:do|use|pick|choose|go with) (?:what|as) you (?:would )?(?:think|feel|recommend|suggest|see fit)|(?:do )?whatever you (?:want|like)${END}`,
    `(?:pick|choose|do|use|go with) (?:what|whatever|whichever) (?:is (?:the )?(?:best|right|standard|normal|usual|common|typical|recommended|easiest|simplest)|works best|makes (?:the )?(?:most )?sense|most people (?:use|do))`,
    `take it from here|you (?:can )?take (?:over|the lead|the wheel)${END}|up to you|over to you${END}|your (?:call|choice|decision)${END}`,
    `(?:leave|leaving) ${THIS} (?:up )?(?:to|with|for) ${EXPERTS}|(?:leave|leaving) ${THIS} in your hands|defer(?:ring)? to you`,
    `you (?:would |will |probably )?know (?:best|better|more)|you are the experts?|use your (?:best |own )?judge?ment|you (?:can |should |to )?make (?:the|that|this) (?:call|decision|choice)`,
    `(?:what|which)(?: one)? (?:do|would) you (?:recommend|suggest|advise|(?:think|do|use|pick|choose)${END})|what (?:do you think )?should (?:i|we) (?:use|pick|choose|do)${END}|go with your (?:recommendation|suggestion|judge?ment)`,
    `(?:it|this|that) is in your hands|(?:have|need) to (?:ask|check with) ${EXPERTS}|(?:you )?tell me what (?:is best|to (?:use|pick|choose)|i (?:need|should))`,
  ]),
  ...signals('alone', [
    `(?:beats me|search me|who knows|god knows|heaven knows|surprise me|dealer's choice|hard to say|can not say|could not tell you|wish i knew|(?:never|have not) thought about (?:it|that)|never heard of (?:it|that|this|those|them)|do not ask me|ask me another|who can say|no way of knowing|can not (?:answer|tell you|help with) (?:that|this)(?: one)?|not a (?:technical|tech person|developer)|not following|too technical|any (?:suggestions|recommendations|advice)|not technical(?: enough)?)${END}`,
    'what (?:does|do) (?:that|this|it|you|(?:\\w+ ){1,2}?) ?mean|what is (?:that|this)(?= \\?)',
    'what (?:is|are) (?:an? )?(?:apis?|hosting|infrastructure|authentication|back ?-?end|data ?(?:base|store)|server|framework|integrations?|deployment)(?= (?:[.,?] |$))',
    `ask ${EXPERTS}${END}|let ${EXPERTS} (?:decide|choose|pick|handle (?:it|that))${END}|(?<=^ )(?:\\?|pass|help|huh)(?= (?:[.?] )?$)`,
  ]),
]

/** Two of these are a cliff: hedges, fillers and put-offs. */
export const IMPLICIT_SIGNALS: Signal[] = signals('about-me', [
  'maybe|perhaps|probably|possibly|presumably|i guess|i suppose|i assume|i imagine|my guess is|might (?:be|work|need|do)',
  '(?<!(?:would|will|can|they) )could be(?! \\w+ed )|i think(?: so)?(?= (?:[.,?] |$))',
  '(?:something|somewhere) like that|or something(?= (?:[.,?] |$))|or whatever|more or less|some (?:kind|sort) of',
  '(?<=(?:^|[.,]|is|am) )(?:kind|sort) of|sorta',
  `(?<!\\d )${FILLER}`,
  '(?:(?:we|i) (?:can|could|will) |let us )(?:decide|see|(?:figure|work|sort) (?:\\w+ )?out|think about|worry about|deal with|come back to)(?: on)?(?: (?:it|that|this))? later',
  '(?<=(?:^|[.,]) )(?:decide|figure (?:\\w+ )?out) later|we will see(?= (?:[.,?] |$))|cross that bridge|tbd|tbc|to be decided',
  '(?<=(?:^|[.,]|i|we) )(?:have )?not decided|(?:what|which)ever (?:works|is (?:easiest|fine|cheapest|simplest|normal|standard))',
  '(?:anything|either(?: one| way)?) (?:is fine|works|will do)|i do not (?:mind|care)(?! (?:about|if) )|no (?:strong )?(?:preference|opinion)',
  '(?<=(?:^|[.,]|it|that) )does not matter(?= (?:[.,?] |$|much|to me))|it depends(?! on )',
])
