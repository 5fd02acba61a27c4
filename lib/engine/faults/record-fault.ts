import { recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import { faultInWords, faultRecord, type Fault } from './fault'

/** Puts an error or a warning in the plan's history. It changes nothing else. */
export function recordFault(turn: Turn, fault: Fault): void {
  const type = fault.outcome === 'terminated' ? 'plan.error' : 'plan.warning'
  recordAutomatic(turn, type, faultInWords(fault), { ...faultRecord(fault, turn.now) })
}
