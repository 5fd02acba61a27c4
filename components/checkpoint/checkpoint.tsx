import { ArrowRight, CirclePause } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { ModelButton } from '@/components/llm/model-button'
import { BAR, BAR_BUTTONS } from '@/components/plan/bar-look'
import { usePlan } from '@/components/plan/plan-context'
import { useAdvance } from '@/components/plan/use-advance'
import { useRevisit } from '@/components/plan/use-revisit'
import { RequestForm } from '@/components/reviews/request-form'
import { ReviewChips } from '@/components/reviews/review-chips'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import type { Place } from '@/lib/engine/checkpoint/finding'
import type { GateId } from '@/lib/engine/gates/gate'
import { lossesOfRevisit } from '@/lib/engine/gates/revisit-losses'
import { ARTIFACT_NAMES, ARTIFACT_OF, PHASE_NAMES, phaseAfter } from '@/lib/engine/plan/phases'
import { useGoToField } from './use-go-to-field'
import { useLint } from './use-lint'

const TAKES_KEYS = 'input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]'

/** Single-letter shortcuts, which give way to typing, dialogs and menus. They go before the workspace's own. */
function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = event.key.length === 1 ? actions[event.key.toLowerCase()] : undefined
      if (!action || event.repeat || event.metaKey || event.ctrlKey || event.altKey) return
      if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return
      event.preventDefault()
      event.stopPropagation()
      action()
    }
    window.addEventListener('keydown', onKey, { capture: true })
    return () => window.removeEventListener('keydown', onKey, { capture: true })
  }, [actions])
}

const FIRST_SECTIONS: Record<GateId, string> = {
  discover: 'Problem',
  define: 'Findings',
  develop: 'Approach',
  deliver: 'Overview',
}

function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd aria-hidden className="rounded border border-current/30 px-1 font-sans text-xs leading-4 max-sm:hidden">
      {children}
    </kbd>
  )
}

/** Where a plan pauses after a gate: why, what teammates say, and the five ways on. */
export function Checkpoint({
  phase,
  reasons,
  isLintOpen,
  onToggleLint,
}: {
  phase: GateId
  reasons: string[]
  isLintOpen: boolean
  onToggleLint: () => void
}): ReactNode {
  const { plan, rules, me, canEdit, send, unsaved } = usePlan()
  const { revisit } = useRevisit()
  const artifact = ARTIFACT_OF[phase]
  const findings = useLint(artifact).findings?.length ?? 0
  const goTo = useGoToField()
  const [dialog, setDialog] = useState<'review' | 'abandon' | null>(null)
  const close = (): void => setDialog(null)
  const isAdvancing = unsaved.commands.some(({ type }) => type === 'advance')
  const askForReview = (): void => setDialog('review')
  const moveOn = useAdvance()
  const advance = (): void => moveOn()
  useKeys({ a: onToggleLint, p: canEdit ? askForReview : undefined, c: canEdit && !isAdvancing ? advance : undefined })

  async function editAndRetry(): Promise<void> {
    const start: Place = { artifact, within: { section: FIRST_SECTIONS[phase] } }
    if (lossesOfRevisit(plan, phase, { ...rules, actor: me }).justifications.length > 0) revisit(phase)
    else if (!(await send({ type: 'revisit', phase }))) goTo(start)
  }

  return (
    <section aria-label="Next step" className={BAR}>
      <div className="min-w-0 flex-1 basis-72 space-y-1.5">
        <p role="status" className="flex gap-2">
          <CirclePause aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
          <span>
            <span className="font-medium">Paused for a closer look.</span> {reasons.join(' ')}
          </span>
        </p>
        <ReviewChips />
      </div>
      <div className={BAR_BUTTONS}>
        {canEdit && (
          <>
            <Button variant="ghost" onClick={() => setDialog('abandon')}>
              Abandon
            </Button>
            <Button variant="ghost" onClick={() => void editAndRetry()}>
              Edit and check again
            </Button>
          </>
        )}
        <ModelButton purpose="critique" size="md" />
        <Button
          aria-keyshortcuts="A"
          aria-expanded={isLintOpen}
          title={`Look for vague wording, assumptions and gaps in the ${ARTIFACT_NAMES[artifact]}`}
          onClick={onToggleLint}
        >
          Audit the draft
          {findings > 0 && <Badge tone="warn">{findings}</Badge>}
          <Key>A</Key>
        </Button>
        {canEdit && (
          <>
            <Button aria-keyshortcuts="P" onClick={askForReview}>
              Ask for review <Key>P</Key>
            </Button>
            <Button variant="primary" aria-keyshortcuts="C" busy={isAdvancing} onClick={advance}>
              Continue to {PHASE_NAMES[phaseAfter(phase)]}
              <Key>C</Key>
              <ArrowRight aria-hidden className="size-3.5 sm:hidden" />
            </Button>
          </>
        )}
      </div>
      {dialog === 'review' && (
        <Dialog
          title="Ask for a review"
          description="It reaches their inbox, and their answers show here."
          onClose={close}
        >
          <RequestForm onSent={close} />
        </Dialog>
      )}
      {dialog === 'abandon' && (
        <ReasonDialog
          title="Abandon this plan"
          description="Nothing is deleted, and it can be reopened where it stopped."
          submitLabel="Abandon the plan"
          onSubmit={(reason) => send({ type: 'end', as: 'abandoned', reason }, { quiet: true })}
          onClose={close}
        />
      )}
    </section>
  )
}
