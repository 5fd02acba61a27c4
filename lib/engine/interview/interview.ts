import type { Citation } from '@/lib/engine/artifacts/citation'
import type { Person } from '@/lib/engine/plan/person'
import type { SectionId, Topic } from './topics'

/** A question as it was put to someone. */
export interface Asked {
  /** The topic, followed by `:` and the subject's key where the question repeats. */
  questionId: string
  topic: Topic
  section: SectionId
  /** The actor, flow or decision that a repeating question is about. */
  subject: string | null
  question: string
}

export interface Answer extends Asked {
  text: string
  /** `doubtful` holds a hedge. `unknown` is a gap: its text says that the person does not know. */
  certainty: 'confident' | 'doubtful' | 'unknown'
  /** Set where the text answers in part, and then says that the rest is not known. */
  knownPart?: string
  /** Where the repository says so, when a filled-in answer was confirmed as it stood. */
  citations: Citation[]
  by: Person
  at: string
}

/** What the repository says on a topic. It becomes an answer only once someone confirms it. */
export interface FilledAnswer {
  /** For `hasBackend`, it starts with "Yes" or "No". */
  text: string
  citations: Citation[]
}

/** A question that was put off. It may have a partial answer; answering it again takes it off the list. */
export interface Deferred extends Asked {
  at: string
  /** `skipped` comes back at the end of its section. `not-applicable` is no gap. */
  state: 'skipped' | 'handed' | 'engineering' | 'not-applicable'
  /** Set while the state is `handed`. */
  handed: { to: Person; by: Person; note: string } | null
}

export interface Cliff {
  signal: string
  confidence: 'HIGH' | 'MEDIUM'
}

export interface Detection extends Cliff {
  at: string
  section: SectionId
  questionId: string
  question: string
  response: string
  offered: boolean
  /** Absent while the offer is undecided, and where none was made. */
  accepted?: boolean
}

/** A move to engineering mode. */
export interface Switch {
  at: string
  by: Person
  section: SectionId
  /** Null for a switch by hand. */
  trigger: Detection | null
}

export interface Interview {
  kind: 'short' | 'survey'
  /** One for each question, in the order in which they were last given. */
  answers: Answer[]
  /** Answers to questions that no longer apply. They return with their question. */
  setAside: Answer[]
  deferred: Deferred[]
  /** The sections whose summary has been confirmed. */
  confirmed: SectionId[]
  detections: Detection[]
  /** The offer of engineering mode that waits for a reply. `detection` is an index into `detections`. */
  offer: { detection: number; unclearReply: string | null } | null
  declinedOffers: number
  /** Set while engineering mode has taken over; resuming clears it. */
  switched: Switch | null
  /** Someone ended it before its last question. */
  stopped: boolean
  /** What the answers last put into each field of the Scope, to tell it from what a person typed there. */
  written: Record<string, string>
}
