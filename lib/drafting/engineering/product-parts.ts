import { flowScenarios } from '@/lib/drafting/design/scenarios'
import type { Brief } from '@/lib/drafting/request/brief'
import type { Flow } from '@/lib/drafting/request/survey'
import type { Stage } from '@/lib/engine/artifacts/design'
import { capitalised } from '@/lib/text/wording'
import { AREAS, type Area } from '@/lib/engine/engineering/areas'
import { HOSTING_FILES, SEPARATE_SCREENS, TEST_FILES, type Layout } from '@/lib/engine/engineering/catalogue/layouts'
import { BUILT_AS, PARTS } from '@/lib/engine/engineering/catalogue/parts'
import { fileWords, type Choice, type Choices } from './chosen-stack'
import { needsOf } from './needs'

const NO_STACK =
  'No stack with known conventions is approved, so the units name no files. Approve one in engineering mode, or name the files yourself.'

/** A unit, before it has an id and real paths. */
export interface ProductPart {
  key: string
  /** For its files' names. */
  words: string[]
  name: string
  goal: string
  stage: Stage
  /** Keys of other parts. Those that the product lacks are passed over. */
  after: string[]
  /** A layout's templates. */
  files: string[]
  test: string | undefined
  /** Completes "this file is here because it…". */
  why: string
  criteria: string[]
  scenarios: string[]
}

interface Stack {
  choices: Choices
  layout: Layout | null
}

function goalOf(...choices: (Choice | undefined)[]): string {
  return choices
    .flatMap((choice) => (choice ? `${choice.text.trim().replace(/\.$/, '')} (${choice.source}).` : []))
    .join(' ')
}

function separateScreens({ choices, layout }: Stack): (typeof SEPARATE_SCREENS)[number] | undefined {
  const screens = SEPARATE_SCREENS.find(({ words }) => words.test(choices['front-end']?.text ?? ''))
  return screens?.name === 'React' && layout?.hasReact ? undefined : screens
}

/** Browser tests cover what people do; the rules beneath keep the stack's own tests. */
function testOf({ choices: { testing }, layout }: Stack, isFlow: boolean): string | undefined {
  const applies = isFlow || testing?.option?.id !== 'browser-tests'
  return layout ? ((applies ? TEST_FILES[testing?.tool ?? ''] : undefined) ?? layout.test) : undefined
}

function setUp(stack: Stack): ProductPart[] {
  const { choices, layout } = stack
  const screens = separateScreens(stack)
  const application = `${layout ? `${layout.name} ` : ''}application`
  const goal = goalOf(choices['back-end'], screens ? undefined : choices['front-end'], choices.testing)
  const first: ProductPart = {
    key: 'back-end',
    words: ['startup'],
    name: `Set up the ${application}`,
    goal: layout ? goal : `${goal} ${NO_STACK}`.trim(),
    stage: 1,
    after: [],
    files: layout?.skeleton ?? [],
    test: testOf(stack, true),
    why: `is part of every ${application}`,
    criteria: [`The ${application} starts from a fresh clone and answers its first request`],
    scenarios: ['Fresh clone: install, start and open it -> it answers'],
  }
  if (!screens) return [first]
  const second: ProductPart = {
    ...first,
    key: 'front-end',
    name: `Set up the ${screens.name} screens`,
    goal: goalOf(choices['front-end']),
    after: ['back-end'],
    files: screens.skeleton,
    test: screens.test,
    why: `is part of every ${screens.name} project`,
    criteria: [`The ${screens.name} app starts and shows its first screen`],
    scenarios: ['First screen: start the app -> it shows'],
  }
  return [first, second]
}

function filesOf(area: Area, { option }: Choice, layout: Layout): string[] {
  const service = layout.service ?? layout.module
  if (area === 'data-store') return option?.id === 'mongodb' ? [service] : layout.tables
  if (area === 'background-jobs') return [layout.job]
  if (area === 'api-style') return [layout.api]
  return [area === 'access' ? layout.module : service]
}

function decidedParts(stack: Stack, flows: Flow[]): ProductPart[] {
  const { choices, layout } = stack
  const parts = new Map<Area, ProductPart>()
  for (const decided of AREAS) {
    const choice = choices[decided]
    const builtAs = BUILT_AS[choice?.option?.id ?? '']
    const area = builtAs === undefined ? decided : builtAs
    const part = area && PARTS[area]
    if (!choice || !part || parts.has(area)) continue
    const store = choice.option?.id === 'on-device' ? 'the browser' : choice.option?.name
    const tool = area === 'data-store' ? (store ?? choice.tool) : choice.tool
    const kept = flows.flatMap(({ data }) => (area === 'data-store' && data ? data.replace(/\.$/, '') : []))
    parts.set(area, {
      key: area,
      words: part.file.split('-'),
      name: part.name(tool),
      goal: `${goalOf(choice)} ${kept.length > 0 ? `It has to hold: ${kept.join('; ')}.` : (choice.context ?? '')}`.trim(),
      stage: part.after.some((other) => other !== 'data-store' && choices[other]) ? 2 : 1,
      after: ['back-end', ...part.after],
      files: layout ? filesOf(area, choice, layout) : [],
      test: testOf(stack, false),
      why: `carries out ${choice.source}`,
      criteria: [part.criterion(tool)],
      scenarios: part.scenarios,
    })
  }
  return [...parts.values()]
}

function flowParts(stack: Stack, { survey, title }: Brief): ProductPart[] {
  const { layout } = stack
  const screens = separateScreens(stack)
  const taken = new Set(['startup', 'release', ...Object.values(PARTS).map(({ file }) => file)])
  // After an early switch to engineering mode there are no flows, and the request stands for them.
  const flows = survey?.flows.length ? survey.flows : [null]
  return flows.map((flow, index) => {
    const name = capitalised(flow?.name ?? title)
    const own = fileWords(flow ? name : (survey?.name ?? name.replace(/^(?:build|create|make|add)\b/i, '')))
    const words = own.length === 0 || taken.has(own.join('-')) ? [...own, `flow${index + 1}`] : own
    taken.add(words.join('-'))
    const needs = needsOf([], [name, flow?.steps ?? '', flow?.response ?? '', flow?.errors ?? ''])
    const after = AREAS.filter((area) => !flow || (PARTS[area]?.neededFor?.some((need) => needs.has(need)) ?? true))
    return {
      key: `flow ${index}`,
      words,
      name,
      goal: flow?.steps ?? flow?.criterion ?? title,
      stage: 2,
      after: after.filter((area) => area !== 'hosting'),
      files: layout ? [layout.module, screens?.screen ?? layout.screen, ...(layout.routes ? [layout.routes] : [])] : [],
      test: testOf(stack, true),
      why: `is for “${name}”`,
      criteria: flow ? [flow.criterion] : [],
      scenarios: flow
        ? flowScenarios(flow)
        : ['First use: go through it from start to end -> it works as the Scope says'],
    }
  })
}

function release(stack: Stack, others: ProductPart[]): ProductPart[] {
  const { hosting } = stack.choices
  if (!hosting) return []
  const where = hosting.tool ? ` on ${hosting.tool}` : ''
  return [
    {
      key: 'hosting',
      words: ['release'],
      name: `Release it${where}`,
      goal: goalOf(hosting),
      stage: 3,
      after: others.map(({ key }) => key),
      files: HOSTING_FILES[hosting.tool ?? ''] ?? HOSTING_FILES[hosting.option?.id ?? ''] ?? ['Dockerfile'],
      test: testOf(stack, true),
      why: `carries out ${hosting.source}`,
      criteria: [`The released product answers at its public address${where}`],
      scenarios: [],
    },
  ]
}

/** The application, what each decision adds to it, each flow of the survey, and the release. */
export function productParts(stack: Stack, brief: Brief): ProductPart[] {
  const parts = [...setUp(stack), ...decidedParts(stack, brief.survey?.flows ?? []), ...flowParts(stack, brief)]
  return [...parts, ...release(stack, parts)]
}
