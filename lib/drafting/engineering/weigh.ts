import { capitalised, listOf } from '@/lib/text/wording'
import type { Area } from '@/lib/engine/engineering/areas'
import { CATALOGUE } from '@/lib/engine/engineering/catalogue/catalogue'
import { TRAIT_CLAUSES, type Option, type Trait } from '@/lib/engine/engineering/catalogue/option'
import { CONSTRAINTS, LEAN } from '@/lib/engine/engineering/constraints'
import type { OtherWay } from '@/lib/engine/engineering/engineering'
import type { Situation, Wish } from './situation'

const POINTS = { suits: 2, strains: -2, comesWith: 3, wished: 10, approved: 100, avoided: -20, overEngineered: -30 }
/** A need that only one kind of option meets outweighs convenience. */
const DECISIVE: Trait[] = ['installed-app', 'company-accounts', 'no-password', 'outsiders']

/** What earlier areas have settled on: options' ids, frameworks and languages, the most telling first. */
export type Stack = string[]

export interface Weighed {
  option: Option
  tool: string | null
  score: number
  /** Sentences on what speaks for it here. */
  reasons: string[]
  /** Clauses that speak against it here. */
  drawbacks: string[]
  wish: Wish | null
  overEngineered: boolean
}

/** Such as "a team that is one person and has little money". Null when nothing says that the team is stretched. */
export function leanTeam({ traits }: Situation): string | null {
  const stretched = LEAN.filter((constraint) => traits.has(constraint)).map((each) => CONSTRAINTS[each].team)
  return stretched.length > 0 ? `a team that ${listOf(stretched)}` : null
}

function weighOption(option: Option, situation: Situation, stack: Stack): Weighed {
  const { traits, wishes, approved } = situation
  const own = wishes.filter((each) => each.option === option)
  const wish = own.find(({ avoided }) => !avoided) ?? null
  const isAvoided = (name: string): boolean => own.some(({ avoided, words }) => avoided && words === name)
  const usual = [...stack, 'any'].flatMap((key) => option.tools?.by[key] ?? [])[0] ?? null
  const brand = own.find(({ isBrand, avoided }) => isBrand && !avoided)?.words
  const tool = brand ?? (usual && isAvoided(usual) ? (option.brands?.find((each) => !isAvoided(each)) ?? null) : usual)

  const present = (clauses: Option['suits']): [Trait, string][] =>
    (Object.entries(clauses ?? {}) as [Trait, string][]).filter(([trait]) => traits.has(trait))
  const suits = present(option.suits)
  const strains = present(option.strains)
  const overEngineered = option.heavy === true && leanTeam(situation) !== null
  const points = [
    option.base,
    ...suits.map(([trait]) => POINTS.suits * (DECISIVE.includes(trait) ? 4 : 1)),
    strains.length * POINTS.strains,
    option.comesWith?.some((each) => stack.includes(each)) ? POINTS.comesWith : 0,
    wish ? POINTS.wished : 0,
    approved.some((each) => each.option === option.id) ? POINTS.approved : 0,
    own.some(({ avoided, isBrand }) => avoided && !isBrand) || (usual && isAvoided(usual) && !wish)
      ? POINTS.avoided
      : 0,
    overEngineered ? POINTS.overEngineered : 0,
  ]
  const reasons = suits.map(([trait, clause]) => `Since ${TRAIT_CLAUSES[trait]}, ${clause}.`)
  const language = wishes.find((each) => !each.option && !each.avoided && option.comesWith?.includes(each.words))
  if (language && !brand && situation.isNew)
    reasons.push(`${capitalised(language.because)}, and this is written in ${language.words}.`)
  const score = points.reduce((sum, each) => sum + each, 0)
  return { option, tool, score, reasons, drawbacks: strains.map(([, clause]) => clause), wish, overEngineered }
}

/** An area's options, the best first. Those that make no sense here come last, and serve only as alternatives. */
export function weigh(area: Area, situation: Situation, stack: Stack): { fitting: Weighed[]; unfitting: Weighed[] } {
  const { traits, rejected } = situation
  const fits = ({ option: { id, onlyWith, notWith } }: Weighed): boolean =>
    (!onlyWith || traits.has(onlyWith)) &&
    !(notWith && traits.has(notWith)) &&
    !rejected.some(({ option }) => option === id)
  const all = CATALOGUE.filter((option) => option.area === area)
    .map((option) => weighOption(option, situation, stack))
    .toSorted((a, b) => b.score - a.score)
  return { fitting: all.filter(fits), unfitting: all.filter((each) => !fits(each)) }
}

export function choiceOf({ option, tool }: Weighed): string {
  return `${option.choice}${tool ? `, ${option.tools?.lead ?? 'with'} ${tool}` : ''}.`
}

export function costOf({ option, drawbacks }: Weighed): string {
  return drawbacks.length > 0 ? `${option.cost} In your case, ${drawbacks.join(', and ')}.` : option.cost
}

/** The two best others, and any that someone asked for or that would be over-engineering. */
export function otherWays(others: Weighed[], situation: Situation): OtherWay[] {
  return others
    .filter(({ wish, overEngineered }, index) => index < 2 || wish !== null || (overEngineered && situation.isNew))
    .map((other) => ({
      name: other.option.name,
      choice: choiceOf(other),
      gain: other.option.gain,
      cost:
        costOf(other) +
        (other.option.notWith && situation.traits.has(other.option.notWith) ? ' It needs a server.' : ''),
      overEngineered: other.overEngineered,
    }))
}

/** The warning for a heavy choice that someone asked for. */
export function overEngineeringAmong(weighed: Weighed[], situation: Situation): string | null {
  const heavy = weighed.find(({ wish, overEngineered }) => wish && overEngineered)
  if (!heavy?.wish) return null
  return `${capitalised(heavy.wish.because)}. ${heavy.option.name} would be over-engineering for ${leanTeam(situation) ?? 'this team'}. ${heavy.option.cost}`
}
