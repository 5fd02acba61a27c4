import { PHASE_NAMES, type Phase } from '@/lib/engine/plan/phases'

const FAULT_CATEGORIES = { missing: 1, malformed: 2, 'user-input': 3, storage: 4, mode: 5 } as const
export type FaultKind = keyof typeof FAULT_CATEGORIES

/** An error or a warning. Its texts are whole sentences, fit to show. */
export interface Fault {
  phase: Phase
  /** What was being done, as a verb phrase: "push the branch". */
  step: string
  kind: FaultKind
  /** What went wrong. */
  trigger: string
  /** What Groundplan did about it, if anything. */
  recovery: string | null
  outcome: 'recovered' | 'terminated'
  /** What a person can do next. */
  suggestion: string
}

/** A fault as the history and the audit log keep it. */
export interface FaultRecord {
  phase: Phase
  step: string
  category: (typeof FAULT_CATEGORIES)[FaultKind]
  trigger: string
  recovery_attempted: string | null
  outcome: Fault['outcome']
  suggestion: string
  timestamp: string
}

export interface Faults {
  /** The errors that were retried by Groundplan since a person last took over. */
  retried: { phase: Phase; trigger: string }[]
  /** The warnings that are on show until someone dismisses them. */
  warnings: FaultRecord[]
}

export function faultRecord(fault: Fault, timestamp: string): FaultRecord {
  const { phase, step, kind, trigger, recovery, outcome, suggestion } = fault
  const category = FAULT_CATEGORIES[kind]
  return { phase, step, category, trigger, recovery_attempted: recovery, outcome, suggestion, timestamp }
}

/** A sentence without its subject, as every event's summary is. */
export function faultInWords({ phase, step, trigger, recovery, outcome, suggestion }: Fault): string {
  const opening =
    outcome === 'terminated'
      ? `could not ${step}.`
      : `met a problem at the ${PHASE_NAMES[phase]} step while trying to ${step}.`
  return [opening, trigger, recovery, suggestion].filter(Boolean).join(' ')
}
