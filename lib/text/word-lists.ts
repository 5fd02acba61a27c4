function words(list: string, ...more: ReadonlySet<string>[]): ReadonlySet<string> {
  return new Set([...list.trim().split(/\s+/), ...more.flatMap((set) => [...set])])
}

/** Grammar alone. Words that turn a meaning, such as “not” and “up”, are not among them. */
const GRAMMAR = words(`
  a also an and any are as at be been but by can do does each for from has have in is it its must of on or should than
  that the their then there these they this those to was were when will with
`)

/** Left out of a short name or title. */
export const NAME_STOP_WORDS = words('still every all ensure', GRAMMAR)

/** Never indexed or searched for. */
export const STOP_WORDS = words(
  `
  about above after again am aren because before being below between both cannot could couldn did didn doesn doing don
  down during either etc few further had hasn haven having he her here him his how however i ie if into isn itself
  just ll me might more most much my no nor not now off once only other our ours out over own re same self shall she
  shouldn so some such them though through thus too under until up upon us ve very via wasn we what where whether
  which while who whom why within without won would wouldn yet you your
`,
  GRAMMAR,
)

/** These name nothing in a request, so a draft takes no name or topic from them. */
export const REQUEST_STOP_WORDS = words(
  `
  able add added adds against all allow allows always anyone bug correctly currently done else even ever every feat
  feature fix fixed fixes get gets give instead issue let lets like longer make makes many may need needs never new
  one onto people per please properly see since still support supports use used uses using want wants whenever whose
  work works
`,
  STOP_WORDS,
)

/** The wording of any request or bug report, whatever it is about. These count for little. */
export const FILLER_WORDS = words(`
  ability able actual actually add additional allow already always another anything app application appear approach
  attempt available avoid awesome bad basic behavior behaviour believe best better bit broken bug build case cause certain change
  chore clean cleanup code codebase com consider correct correctly create current currently def describe description
  detail different easier easy else enable enhance enhancement ensure even every everyone everything example exist expect experience fail
  false faster feat feature fine first fix follow found functionality general get github give go good great guess handle happen
  hello help hi http https idea implement implementation improve improvement incorrect instead introduce issue keep know last later
  let like little look lot make many maybe mean minor modern need never new nice nicer none note ok old one overall people perhaps please possible pr
  present pretty previous previously probably problem product project proper properly propose provide put quite rather real
  really reason recent refactor related remove reproduce result return run say see seem similar simple simply since small
  solution someone something sometimes somewhere step still stuff suggest support sure take thank thing think time
  true try two unexpected update use useful user usually version want way well whole wish work wrong www
`)
