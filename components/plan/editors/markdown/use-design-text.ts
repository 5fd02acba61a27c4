import { useMemo } from 'react'
import { toast } from 'sonner'
import { useLookUpPaths, usePathFacts, type PathFacts } from '@/components/plan/fields/use-paths'
import { useSteps } from '@/components/plan/fields/use-steps'
import { usePlan } from '@/components/plan/plan-context'
import { newId } from '@/lib/client/new-id'
import { useEntries, useOutbox } from '@/lib/client/outbox/use-outbox'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
import { useSettled } from '@/lib/client/use-settled'
import { mergeSnapshots, patchBetween, snapshotOf, type Clash, type Snapshot } from '@/lib/engine/units/patch'
import { parseDesignText } from '@/lib/formats/design-text/parse-design-text'
import {
  labelledUnits,
  readDesignText,
  type ReadDesign,
  type TextOrigin,
} from '@/lib/formats/design-text/read-design-text'
import { writeDesignText } from '@/lib/formats/design-text/write-design-text'
import { designTextKey } from './design-text-key'

/** Kept beside the text. What is typed after a save starts from that save, or if it is refused, from `beforeSave`. */
interface KeptOrigin extends TextOrigin {
  beforeSave?: Snapshot
}

export interface DesignText {
  text: string
  /** The Design as it is saved. */
  written: string
  origin: TextOrigin
  state: 'saved' | 'unsaved' | 'saving'
  /** The text as it stood at the last pause in typing, which is what the next three speak of. */
  readText: string
  read: ReadDesign
  facts: PathFacts
  /** The parts that a teammate has changed too. */
  clashes: Clash[]
  change: (text: string) => void
  /** `side` says whose words stand where both changed the same part. Without it, nothing is saved while any do. */
  save: (side?: 'mine' | 'theirs') => Promise<void>
}

const STEP = { name: 'the edit of the Markdown', done: 'Saved the Design.' }

/** The Design as text. It follows the plan until someone types, and is then kept in the outbox until it is saved. */
export function useDesignText(): DesignText {
  const { plan } = usePlan()
  const { perform, currentPlan } = useSteps()
  const { texts } = useOutbox()
  const lookUp = useLookUpPaths()
  const key = designTextKey(plan)
  const [typed, setTyped] = useKeptText(key)
  const [keptOrigin, keepOrigin] = useKeptText(`choice:${key}`)
  const isSending = useIsSending(key)
  const wasRefused = useEntries().some(({ keptAs, state }) => keptAs === key && state === 'refused')
  const setOrigin = (origin: KeptOrigin): void => keepOrigin(JSON.stringify(origin))

  const present = useMemo(() => snapshotOf(plan), [plan])
  const written = useMemo(() => writeDesignText(present), [present])
  const isTyped = typed !== '' && keptOrigin !== ''
  const origin = useMemo((): TextOrigin => {
    if (!isTyped) return { design: present, seed: '' }
    const { design, seed, beforeSave = design } = JSON.parse(keptOrigin) as KeptOrigin
    return { design: wasRefused ? beforeSave : design, seed }
  }, [isTyped, keptOrigin, present, wasRefused])

  const text = typed || written
  const settled = useSettled(text)
  const readText = isTyped ? settled : text
  const parsed = useMemo(() => parseDesignText(readText), [readText])
  const facts = usePathFacts(parsed.units.flatMap(({ files }) => files.map(({ path }) => path)))
  const read = useMemo(() => readDesignText(parsed, origin, facts), [parsed, origin, facts])
  const clashes = useMemo(
    () => (read.problems.length > 0 ? [] : mergeSnapshots(plan, [origin.design, read.design, present]).clashes),
    [plan, origin, read, present],
  )

  function discard(): void {
    setTyped('')
    keepOrigin('')
  }

  function change(next: string): void {
    if (next === written) {
      discard()
      return
    }
    if (!texts.all().has(key)) setOrigin({ design: present, seed: newId() })
    // An empty text would mean that none is kept.
    setTyped(next || '\n')
  }

  async function save(side?: 'mine' | 'theirs'): Promise<void> {
    if (typed === '') return
    const whole = parseDesignText(typed)
    const bare = whole.units.flatMap(({ files }) => files.flatMap(({ path, isBare }) => (isBare ? path : [])))
    const mine = readDesignText(whole, origin, bare.every((path) => facts.has(path)) ? facts : await lookUp(bare))
    const [problem] = mine.problems
    if (problem) {
      toast.error(`The Design is not saved, and your text is kept. Line ${problem.line}: ${problem.message}`, {
        id: key,
      })
      return
    }
    const theirs = snapshotOf(currentPlan())
    const [stands, yields] = side === 'theirs' ? [theirs, mine.design] : [mine.design, theirs]
    const { merged, clashes: open } = mergeSnapshots(currentPlan(), [origin.design, stands, yields])
    if (open.length > 0 && !side) {
      toast.error('The Design is not saved: someone changed the same part. Choose whose words stand.', { id: key })
      return
    }
    toast.dismiss(key)
    const patch = patchBetween(theirs, merged)
    if (!patch) {
      if (!isSending && texts.all().get(key) === typed) discard()
      return
    }
    setOrigin({ ...origin, design: { ...mine.design, units: labelledUnits(mine) }, beforeSave: origin.design })
    const refusal = await perform({ type: 'rewriteDesign', patch, text: typed }, STEP, { keptAs: key, quiet: true })
    if (!texts.all().has(key)) keepOrigin('')
    else if (refusal) setOrigin(origin)
    if (refusal) toast.error(`The Design is not saved. ${refusal.message}`, { id: key })
  }

  const state = typed === '' ? 'saved' : isSending ? 'saving' : 'unsaved'
  return { text, written, origin, state, readText, read, facts, clashes, change, save }
}
