import type { Area } from '@/lib/engine/engineering/areas'
import type { Constraint } from '@/lib/engine/engineering/constraints'

/** What the request and the answers ask of the product. */
export type Need =
  | 'records'
  | 'screens'
  | 'accounts'
  | 'company-accounts'
  | 'no-password'
  | 'private-data'
  | 'outsiders'
  | 'timed-work'
  | 'long-work'
  | 'email'
  | 'texts'
  | 'payments'
  | 'installed-app'
  | 'live-updates'
  | 'crowds'
  | 'no-server'

export type Trait = Constraint | Need

/** Each completes "Since …". */
export const TRAIT_CLAUSES: Record<Trait, string> = {
  alone: 'one person builds it',
  'small-team': 'the team is small',
  'large-team': 'the team is large',
  hurried: 'time is short',
  deadline: 'there is a deadline',
  'low-budget': 'money is tight',
  'new-to-code': 'you have little technical experience',
  records: 'information has to be kept',
  screens: 'people use it on screen',
  accounts: 'it has to know who someone is',
  'company-accounts': 'people should sign in with accounts that they already have',
  'no-password': 'people should sign in without a password',
  'private-data': 'it holds private information',
  outsiders: 'other software has to reach it',
  'timed-work': 'something has to happen at a set time',
  'long-work': 'some work takes too long to wait for',
  email: 'it has to send email',
  texts: 'it has to send text messages',
  payments: 'it has to take money',
  'installed-app': 'it has to work as an app on a phone',
  'live-updates': 'changes have to show at once',
  crowds: 'very many people will use it',
  'no-server': 'it keeps nothing online',
}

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
  /** Why it fits, or does not, as a clause that can follow the trait's own. */
  suits?: Partial<Record<Trait, string>>
  strains?: Partial<Record<Trait, string>>
  /** It makes sense only with this trait, or only without it. */
  onlyWith?: Trait
  notWith?: Trait
  /** Options of earlier areas, frameworks and languages that it goes well with. */
  comesWith?: string[]
  /** It takes a team of its own to run. */
  heavy?: true
  /** How people name it, and the products that are cases of it. */
  words?: RegExp
  brands?: string[]
}
