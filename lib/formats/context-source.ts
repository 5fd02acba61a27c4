import type { Fault } from '@/lib/engine/faults/fault'
import type { Plan } from '@/lib/engine/plan/plan'

const CONTEXT_SOURCES = ['user-prompt', 'saved-prompt', 'document', 'previous-plan', 'hybrid'] as const
type ContextSource = (typeof CONTEXT_SOURCES)[number]

const SIGNS: [ContextSource, RegExp][] = [
  ['hybrid', /\b(?:hybrid|mixed|both|several|combined)\b/],
  ['previous-plan', /\bplans?\b/],
  ['saved-prompt', /\b(?:saved|template)\b/],
  ['document', /\b(?:docs?|documents?|files?|specs?|prd|issues?|tickets?|md)\b/],
  ['user-prompt', /\b(?:user|typed|manual|chat|(?<!saved )prompt)\b/],
]

/** Where a plan's request came from. `detail` names what there was beside, or instead of, the typed words. */
export function contextSourceOf({ origin, relatedChoices }: Plan): { source: ContextSource; detail: string } {
  const resumed = relatedChoices.find(({ action }) => action === 'resume')
  const imported = origin && `Imported from ${origin.name ?? 'pasted text'}`
  if (resumed)
    return { source: 'hybrid', detail: `${imported ?? 'The request'}, and the earlier plan ${resumed.file}.` }
  return imported ? { source: 'document', detail: `${imported}.` } : { source: 'user-prompt', detail: '' }
}

/** Null where the words point to no source. Words that point to several mean `hybrid`. */
function inferred(written: string): ContextSource | null {
  const words = written.toLowerCase().replace(/[^a-z]+/g, ' ')
  const [first = null, second] = SIGNS.flatMap(([source, sign]) => (sign.test(words) ? source : []))
  return second ? 'hybrid' : first
}

/** Null for a known source. Another is inferred with a warning, or asked for. */
export function sourceFault(written: string): Omit<Fault, 'phase' | 'step'> | null {
  if (written === '' || CONTEXT_SOURCES.some((source) => source === written.toLowerCase())) return null
  const source = inferred(written)
  return {
    kind: 'user-input',
    trigger: `The request’s source “${written}” is none of ${CONTEXT_SOURCES.join(', ')}.`,
    recovery: source && `It counts as ${source}.`,
    outcome: source ? 'recovered' : 'terminated',
    suggestion: source ? 'Write another if that is wrong.' : 'Write the one that is meant.',
  }
}
