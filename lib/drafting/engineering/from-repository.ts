import { stemsOf } from '@/lib/drafting/request/words'
import { capitalised, listOf } from '@/lib/engine/assessment/wording'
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
  /** What a change of course would take. */
  switching: string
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
    choice: (name) => `Keep the new information in the existing ${name} database: add a table or columns there.`,
    gain: 'New records can point at the existing ones, and there is no second database to back up.',
    cost: 'The live database has to be changed at release, by a script called a migration.',
    switching: 'a second database, or moving all the data',
  },
  'front-end': {
    already: (name) => `builds its screens with ${name}`,
    choice: (name) => `Add the new screens to the existing ones, with ${name}.`,
    gain: 'They will look and behave like the rest.',
    cost: 'The new screens are bound to the present layout and navigation.',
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
    switching: 'two styles side by side',
  },
  'background-jobs': {
    already: (name) => `runs later work through ${name}`,
    choice: (name) => `Run the new work as one more job through ${name}.`,
    gain: 'There is no new service to set up.',
    cost: 'A job may run twice after a failure, so it must remember what it has already done.',
    switching: 'a second job system to watch',
  },
  email: {
    already: (name) => `sends email through ${name}`,
    choice: (name) => `Send the new email through ${name}, like the existing ones.`,
    gain: 'It needs no new account or sender address.',
    cost: 'If people mark the new email as spam, the existing ones suffer too.',
    switching: 'a second sender to set up',
  },
  payments: {
    already: (name) => `takes payments through ${name}`,
    choice: (name) => `Take the new payments through ${name} too.`,
    gain: 'All money stays in one account and one set of reports.',
    cost: 'The code that hears of payments has to tell the new kind from the existing ones.',
    switching: 'a second way of paying to reconcile',
  },
  hosting: {
    already: (name) => `is set up to run on ${name}`,
    choice: (name) => `Release this with the rest of the product, on ${name}.`,
    gain: 'There is nothing new to rent or set up.',
    cost: 'It shares the product’s capacity and its outages.',
    switching: 'moving the whole product',
  },
  testing: {
    already: (name) => `is tested with ${name}`,
    choice: (name) => `Add a test for each new rule to the existing ones, with ${name}.`,
    gain: 'The new tests run whenever the existing ones do.',
    cost: 'Each rule takes a little longer to build, since its test is written with it.',
    switching: 'more set-up',
  },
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
  if (nearest) return `The existing file closest to this request is \`${nearest}\`.`
  return area === 'front-end' || area === 'back-end'
    ? null
    : folder && `Most of the existing ones are in \`${folder}/\`.`
}

/** To carry on with what the repository uses for an area. Null when it shows nothing that would serve. */
export function fromRepository(
  area: Area,
  context: string,
  situation: Situation,
  { stack, place, description }: { stack: Stack; place: Place; description: string },
): Recommendation | null {
  const { facts, traits } = situation
  const through = area === 'data-store' ? factsOn(facts, 'data-access').slice(0, 1) : []
  const [fact = through[0], ...rivals] = factsOn(facts, area)
  if (!fact || (fact.option === 'no-api' && traits.has('outsiders'))) return null

  const { already, choice, gain, cost, switching } = WORDING[area]
  const isUnnamedStore = fact.topic === 'data-access'
  const name = [isUnnamedStore ? 'a database' : fact.name, ...through.map((each) => each.name)].join(' through ')
  const cited = [fact, ...through.filter(({ citation }) => citation.path !== fact.citation.path)]
  const tables = area === 'data-store' ? tablesNamed(facts, description) : []
  const tableList = listOf(tables.map((table) => `${table.name} (${placeOf(table.citation)})`))

  const { fitting, unfitting } = weigh(area, situation, stack)
  const all = [...fitting, ...unfitting]
  const others = all.filter(({ option }) => option.id !== fact.option)
  const wished = others.find(({ wish, overEngineered }) => wish && !overEngineered)?.wish
  const heavy = all.find(({ option, overEngineered }) => option.id === fact.option && overEngineered)
  const unsure = area === 'data-store' && rivals.length > 0 ? rivals : []
  const doubt =
    (wished && `${capitalised(wished.because)}, which is not what the repository uses.`) ??
    (unsure.length > 0
      ? `The repository can also use ${namesOf(unsure)}; ask whoever runs it which one is live.`
      : null)

  return {
    matter: area,
    option: IN_USE,
    context,
    choice: isUnnamedStore
      ? `Add a table or columns to the existing database, through ${fact.name}.`
      : choice(fact.name),
    reason: [
      `This repository already ${already(name)} (${cited.map(({ citation }) => placeOf(citation)).join('; ')}).`,
      tables.length > 0
        ? `What you describe touches its ${tables.length > 1 ? 'tables' : 'table'} ${tableList}.`
        : null,
      gain,
    ]
      .filter(Boolean)
      .join(' '),
    consequences: [cost, whereItGoes(area, place)].filter(Boolean).join(' '),
    alternatives: otherWays(others, situation).map((way) => ({
      ...way,
      cost: `${way.cost} Here it means ${switching}.`,
    })),
    confidence: doubt ? 'MEDIUM' : 'HIGH',
    confidenceReason: doubt ?? 'The repository shows that it is in use.',
    overEngineering: heavy
      ? `${heavy.option.name} is a lot to run for ${leanTeam(situation) ?? 'this team'}. Add no new service to it for this change.`
      : overEngineeringAmong(others, situation),
    citations: [...cited, ...tables].map(({ citation }) => citation),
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
