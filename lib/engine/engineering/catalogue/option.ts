import type { Area } from '@/lib/engine/engineering/areas'
import type { Constraint } from '@/lib/engine/engineering/constraints'

/** What the request and the answers ask of the product. */
export type Need =
  | 'records'
  | 'screens'
  | 'accounts'
  | 'company-accounts'
  | 'outsiders'
  | 'timed-work'
  | 'long-work'
  | 'email'
  | 'payments'
  | 'installed-app'
  | 'live-updates'
  | 'crowds'
  | 'no-server'

export type Trait = Constraint | Need

export interface Option {
  id: string
  area: Area
  /** As an alternative's heading. */
  name: string
  /** An instruction without its full stop. */
  choice: string
  /** What to do it with, by framework, else by language, else `any`. `lead` joins it to the choice. */
  tools?: { lead: string; by: Partial<Record<string, string>> }
  /** What is good about it and what is not, a sentence each. */
  gain: string
  cost: string
  /** Its standing before any answer is weighed, from 0 to 4. */
  base: number
  /** Why it fits, or does not, as a clause that follows what the person said. */
  suits?: Partial<Record<Trait, string>>
  strains?: Partial<Record<Trait, string>>
  /** It makes sense only with this trait, or only without it. */
  onlyWith?: Trait
  notWith?: Trait
  /** Options of earlier areas that bring it with them. */
  comesWith?: string[]
  /** It takes a team of its own to run. */
  heavy?: true
  /** How people name it, and the products that are cases of it. */
  words?: RegExp
  brands?: string[]
}
