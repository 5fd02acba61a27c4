import type { Area } from '@/lib/engine/engineering/areas'
import type { Need } from './option'

/** What has to be built once an area is decided. `tool` is the service or library that the decision names. */
export interface Part {
  /** The name of its files. */
  file: string
  name: (tool: string | null) => string
  criterion: (tool: string | null) => string
  /** Each reads `name: input -> outcome`. */
  scenarios: string[]
  /** The parts that it builds on, where the product has them. */
  after: Area[]
  /** A flow that has one of these needs builds on it. Left out where every flow does. */
  neededFor?: Need[]
}

const through = (tool: string | null): string => (tool ? ` through ${tool}` : '')

export const PARTS: Partial<Record<Area, Part>> = {
  'data-store': {
    file: 'database',
    name: (tool) => `Keep the data in ${tool ?? 'its store'}`,
    criterion: (tool) => `A saved record is read back from ${tool ?? 'the store'} after a restart`,
    scenarios: ['First start: an empty store -> it is set up, and a record can be saved'],
    after: [],
  },
  access: {
    file: 'auth',
    name: (tool) => `Let people sign in${through(tool)}`,
    criterion: () => 'A person can sign in and out, and nobody reaches private pages without signing in',
    scenarios: ['Signed out: open a private page -> asked to sign in', 'Wrong details: try to sign in -> refused'],
    after: ['data-store', 'email'],
  },
  email: {
    file: 'email',
    name: (tool) => `Send email${through(tool)}`,
    criterion: (tool) => `An email is sent${through(tool)}, and a failure to send it is recorded`,
    scenarios: ['Service down: send an email -> the failure is recorded, and nothing else is undone'],
    after: [],
    neededFor: ['email'],
  },
  texts: {
    file: 'sms',
    name: (tool) => `Send text messages${through(tool)}`,
    criterion: (tool) => `A text message is sent${through(tool)}, and a failure to send it is recorded`,
    scenarios: ['Wrong number: send a text message -> the failure is recorded, and nothing else is undone'],
    after: [],
    neededFor: ['texts'],
  },
  payments: {
    file: 'payments',
    name: (tool) => `Take payments${through(tool)}`,
    criterion: (tool) => `A payment${through(tool)} is recorded once, and only after it has gone through`,
    scenarios: [
      'Declined: pay with a refused card -> nothing is marked as paid',
      'Told twice: the same confirmation arrives again -> one payment',
    ],
    after: ['data-store'],
    neededFor: ['payments'],
  },
  'background-jobs': {
    file: 'due-work',
    name: (tool) => `Run the work that is due${through(tool)}`,
    criterion: () => 'Work that is due is done once, even when a run is missed or repeated',
    scenarios: ['Repeated: run twice in a row -> each piece of work is done once'],
    after: ['data-store', 'email', 'texts'],
    neededFor: ['timed-work', 'long-work'],
  },
  'api-style': {
    file: 'api',
    name: () => 'Offer the API',
    criterion: () => 'Another program can read and change records through the API, and is refused without access',
    scenarios: ['No access: call the API without credentials -> refused'],
    after: ['data-store', 'access'],
    neededFor: ['outsiders'],
  },
}

/** Choices that leave nothing to build, or that another area's part carries out. */
export const BUILT_AS: Partial<Record<string, Area | null>> = {
  'no-api': null,
  'on-screen-only': null,
  'payment-links': null,
  'email-for-texts': 'email',
}
