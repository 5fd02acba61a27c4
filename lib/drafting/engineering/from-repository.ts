import { stemsOf } from '@/lib/text/words'
import { capitalised, code, listOf } from '@/lib/text/wording'
import type { Area } from '@/lib/engine/engineering/areas'
import type { Recommendation } from '@/lib/engine/engineering/engineering'
import { factsOn, namesOf, placeOf, type Fact } from '@/lib/engine/engineering/facts'
import type { Place } from './places'
import type { Situation } from './situation'
import { leanTeam, otherWays, overEngineeringAmong, weigh, type Stack } from './weigh'

export const IN_USE = 'in-use'
const MOST_TABLES = 3

interface Wording {
  /** Completes "This repository already …". */
  already: (name: string) => string
  choice: (name: string) => string
  /** What staying gains, and what it commits to. */
  gain: string
  cost: string
  /** What any other choice would take, where that is the same for all. */
  switching?: string
}

const WORDING: Record<Area, Wording> = {
  'back-end': {
    already: (name) => `runs its back end on ${name}`,
    choice: (name) => `Build this inside the existing ${name} application.`,
    gain: 'The new code can use everything that is there.',
    cost: 'It is released together with the rest of the application.',
    switching: 'a second system to release and keep in step',
  },
  'data-store': {
    already: (name) => `keeps its data in ${name}`,
    choice: (name) => `Keep the new information in the existing ${name}`,
    gain: 'New records can point at the existing ones, and there is no second database to back up.',
    cost: 'The live database has to be changed at release, by a script called a migration.',
    switching: 'a second database, or moving all the data',
  },
  'front-end': {
    already: (name) => `builds its screens with ${name}`,
    choice: (name) => `Build what people see with ${name}, like the existing screens.`,
    gain: 'It can reuse their layout and parts, and so will look like the rest.',
    cost: 'It has to fit into the present navigation.',
    switching: 'a second way of building screens',
  },
  access: {
    already: (name) => `signs people in through ${name}`,
    choice: (name) => `Use the existing sign-in, ${name}, and check on the server who may do each new thing.`,
    gain: 'People keep the account that they have.',
    cost: 'Signing in says only who someone is: each rule on who may do what still has to be written and tested.',
    switching: 'moving everyone’s account',
  },
  'api-style': {
    already: (name) => `takes requests through ${name}`,
    choice: (name) => `Add what is needed in the same style as the rest: ${name}.`,
    gain: 'Whoever calls it has only one style to learn.',
    cost: 'Once others rely on an addition, it can only be changed with care.',
  },
  'background-jobs': {
    already: (name) => `runs later work through ${name}`,
    choice: (name) => `Run the new work as one more job through ${name}.`,
    gain: 'There is no new service to set up.',
    cost: 'A job may run twice after a failure, so it must remember what it has already done.',
  },
  email: {
    already: (name) => `sends email through ${name}`,
    choice: (name) => `Send the new email through ${name}, like the existing ones.`,
    gain: 'It needs no new account or sender address.',
    cost: 'If people mark the new email as spam, the existing ones suffer too.',
  },
  texts: {
    already: (name) => `has ${name}, which sends text messages`,
    choice: (name) => `Send the new text messages through ${name}.`,
    gain: 'It needs no new account.',
    cost: 'Every message costs money, and people must agree to get them.',
  },
  payments: {
    already: (name) => `takes payments through ${name}`,
    choice: (name) => `Take the new payments through ${name} too.`,
    gain: 'All money stays in one account and one set of reports.',
    cost: 'The code that hears of payments has to tell the new kind from the existing ones.',
  },
  hosting: {
    already: (name) => `has the settings to run on ${name}`,
    choice: (name) => `Release this with the rest of the product, on ${name}.`,
    gain: 'There is nothing new to rent or set up.',
    cost: 'It shares the product’s capacity and its outages.',
    switching: 'moving the whole product',
  },
  testing: {
    already: (name) => `has tests, run with ${name}`,
    choice: (name) => `Add a test for each new rule to the existing ones, with ${name}.`,
    gain: 'The new tests run whenever the existing ones do.',
    cost: 'Each rule takes a little longer to build, since its test is written with it.',
  },
}

function withPlace({ name, citation }: Fact): string {
  return `${name} (${placeOf(citation)})`
}

/** The existing tables that the description names. */
function tablesNamed(facts: Fact[], description: string): Fact[] {
  const said = stemsOf(description)
  return factsOn(facts, 'tables')
    .filter(({ name }) => {
      const stems = [...stemsOf(name)]
      return stems.length > 0 && stems.every((stem) => said.has(stem))
    })
    .slice(0, MOST_TABLES)
}

function whereItGoes(area: Area, { folder, nearest }: Place): string | null {
  if (area === 'data-store') return folder && `Earlier migrations are in \`${folder}/\`.`
  if (nearest.length > 0) return `A search for the request suggests reading ${listOf(nearest.map(code))} first.`
  return area === 'front-end' || area === 'back-end'
    ? null
    : folder && `There are examples to follow in \`${folder}/\`.`
}

/** The data store takes several facts to name: which one, reached how, and which of its tables are concerned. */
function aboutStore(facts: Fact[], description: string): { choice: string; finding: string; cited: Fact[] } {
  const stores = factsOn(facts, 'data-store')
  const through = factsOn(facts, 'data-access').slice(0, 1)
  const tables = tablesNamed(facts, description)
  const only = stores.length === 1 ? namesOf(stores) : null
  const name = [only ?? 'a database', ...through.map((each) => each.name)].join(' through ')
  // A settings file that names the store, such as Prisma's, shows the library too.
  const proof = only
    ? [...stores, ...through].slice(0, stores[0]?.citation.path.endsWith('.prisma') ? 1 : 2)
    : [...through, ...stores].slice(0, 1)
  const how =
    tables.length > 0
      ? `as columns on ${listOf(tables.map((each) => each.name)).replace(' and ', ' or ')}, or in a table of its own`
      : 'in a table of its own'
  return {
    choice: `${WORDING['data-store'].choice(only ? `${only} database` : 'database')}, ${only === 'MongoDB' ? 'in a collection of its own' : how}.`,
    finding: [
      `This repository already ${WORDING['data-store'].already(name)} (${proof.map(({ citation }) => placeOf(citation)).join('; ')}).`,
      ...(stores.length > 1 ? [`It is set up for ${listOf(stores.map(withPlace))}.`] : []),
      ...(tables.length > 0
        ? [`What you describe names its ${tables.length > 1 ? 'tables' : 'table'} ${listOf(tables.map(withPlace))}.`]
        : []),
    ].join(' '),
    cited: [...new Set([...proof, ...stores, ...tables])],
  }
}

/** To carry on with what the repository uses for an area. Null when it shows nothing that would serve. */
export function fromRepository(
  area: Area,
  context: string,
  situation: Situation,
  { stack, place, description }: { stack: Stack; place: Place; description: string },
): Recommendation | null {
  const { facts, traits } = situation
  const [fact, rival] = [...factsOn(facts, area), ...(area === 'data-store' ? factsOn(facts, 'data-access') : [])]
  if (!fact || (fact.option === 'no-api' && traits.has('outsiders'))) return null

  const { already, gain, cost, switching } = WORDING[area]
  const { choice, finding, cited } =
    area === 'data-store'
      ? aboutStore(facts, description)
      : {
          choice: WORDING[area].choice(fact.name),
          finding: `This repository already ${already(fact.name)} (${placeOf(fact.citation)}).`,
          cited: [fact],
        }

  const { fitting, unfitting } = weigh(area, situation, stack)
  const all = [...fitting, ...unfitting]
  const others = all.filter(({ option }) => option.id !== fact.option)
  const wished = others.find(({ wish, overEngineered }) => wish && !overEngineered)?.wish
  const heavy = all.find(({ option, overEngineered }) => option.id === fact.option && overEngineered)
  const doubt =
    (wished && `${capitalised(wished.because)}, which is not what the repository uses.`) ??
    (rival?.topic === 'data-store'
      ? 'It is set up for several databases; ask whoever runs it which one is live.'
      : null)

  return {
    matter: area,
    option: IN_USE,
    context,
    choice,
    reason: `${finding} ${gain}`,
    consequences: [cost, whereItGoes(area, place)].filter(Boolean).join(' '),
    alternatives: otherWays(others, situation).map((way) => {
      const isSetUp = factsOn(facts, area).some(({ name }) => name === way.name)
      const here = isSetUp ? 'The repository is set up for it too.' : switching && `Here it means ${switching}.`
      return here ? { ...way, cost: `${way.cost} ${here}` } : way
    }),
    confidence: doubt ? 'MEDIUM' : 'HIGH',
    confidenceReason: doubt ?? 'The repository shows that it is in use.',
    overEngineering: heavy
      ? `${heavy.option.name} is a lot to run for ${leanTeam(situation) ?? 'this team'}. Add no new service to it for this change.`
      : overEngineeringAmong(others, situation),
    citations: cited.map(({ citation }) => citation),
  }
}

/** A product that exists runs somewhere, whether or not its repository says where. */
export function unknownHosting(context: string, situation: Situation, stack: Stack): Recommendation {
  const { fitting, unfitting } = weigh('hosting', situation, stack)
  return {
    matter: 'hosting',
    option: IN_USE,
    context,
    choice: 'Release this with the rest of the product, wherever that runs today.',
    reason: `${WORDING.hosting.gain} If the product is not online yet, take the first alternative.`,
    consequences: 'Someone who has released it before has to confirm where it runs, and how.',
    alternatives: otherWays([...fitting, ...unfitting], situation),
    confidence: 'LOW',
    confidenceReason: 'No file that Groundplan recognises says where it runs.',
    overEngineering: overEngineeringAmong(fitting, situation),
    citations: [],
  }
}
