import { clsx } from 'clsx'
import { ArrowRight, OctagonX } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Checkpoint } from '@/components/checkpoint/checkpoint'
import { LintPanel } from '@/components/checkpoint/lint-panel'
import { useOpenLint } from '@/components/checkpoint/use-lint'
import { JustifyDialog } from '@/components/plan/gates/justify-dialog'
import { SignOffAction } from '@/components/reviews/sign-off-action'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { FinishBar } from '@/components/tasks/finish-bar'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Spinner } from '@/components/ui/loading'
import { whyCannotDecide } from '@/lib/engine/gates/approval'
import { enforcementOf, GATE_RULES, type ActiveRun, type GateId } from '@/lib/engine/gates/gate'
import { interviewLacks } from '@/lib/engine/interview/interview-step'
import { nextStep, type NextStep } from '@/lib/engine/plan/next-step'
import { ARTIFACT_NAMES, PHASE_NAMES, PHASES } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Lack } from '@/lib/engine/plan/verify'
import { usePlan } from './plan-context'
import { useViewLink } from './use-view-link'
import { viewOfArtifact } from './views'

export const BAR = 'flex min-h-14 shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-t bg-sunken px-4 py-2.5'

const RUN_STEPS: Record<ActiveRun['step'], string> = {
  queued: 'waiting for the worker',
  preparing: 'getting the repository ready',
  checking: 'checking against the code',
}

function signOffStatus({ reviewing }: Plan, returned: boolean): string {
  const awaited = reviewing.signOffDue?.awaited?.map(({ name }) => name)
  if (!returned && awaited) return `Waiting for the sign-off that this repository requires: ${awaited.join(', ')}.`
  if (!returned) return 'Waiting for the sign-off that this repository requires.'
  const objection = reviewing.reviews.findLast(({ verdict }) => verdict === 'changes')
  return `${objection?.by.name ?? 'A teammate'} asked for changes before the sign-off.`
}

function statusOf({ plan, rules, me }: ReturnType<typeof usePlan>, next: NextStep): string {
  switch (next.step) {
    case 'drafting':
      return `Drafting the ${ARTIFACT_NAMES[next.kind]} from the repository…`
    case 'draft-failed':
      return `The ${ARTIFACT_NAMES[next.kind]} could not be drafted.`
    case 'lacking':
      return next.lacks[0]?.message ?? ''
    case 'running':
      return `${GATE_RULES[next.gate].name}: ${RUN_STEPS[plan.gates[next.gate].run?.step ?? 'queued']}…`
    case 'not-run':
      return `The ${GATE_RULES[next.gate].name} has not been run on the plan as it stands.`
    case 'blocked':
      return `The ${GATE_RULES[next.gate].name} did not pass. ${next.block}`
    case 'awaiting-approval':
      return whyCannotDecide(plan, next.justification, me.id, rules) === null
        ? `${next.justification.author.name} waits for you to approve or reject an override.`
        : 'Waiting for a teammate to decide on the override.'
    case 'sign-off':
      return signOffStatus(plan, next.returned)
    case 'ready':
      return next.gate
        ? `Correct anything that is wrong, then continue. The ${GATE_RULES[next.gate].name} then ${GATE_RULES[next.gate].does}.`
        : 'The check has run. You can continue, or correct the plan first.'
    case 'checkpoint':
    case 'ended':
    case 'tasks':
      return ''
  }
}

/** The way past a gate without its result: a plain skip, or a justification where it is mandatory. */
function Skip({ gate, onJustify }: { gate: GateId; onJustify: () => void }): ReactNode {
  const { plan, rules, send } = usePlan()
  const enforcement = enforcementOf(gate, rules.policy)
  if (enforcement !== 'mandatory') {
    return (
      <Button variant="ghost" onClick={() => void send({ type: 'skipGate', gate })}>
        {enforcement === 'advisory' ? 'Skip this check' : 'Skip with a warning'}
      </Button>
    )
  }
  if (plan.justifications.some((each) => each.gate === gate && each.status === 'pending')) return null
  return (
    <Button variant="ghost" onClick={onJustify}>
      Ask to override this check
    </Button>
  )
}

function MainAction({ next }: { next: NextStep }): ReactNode {
  const { plan, send, unsaved } = usePlan()
  const following = PHASES[PHASES.indexOf(plan.phase) + 1]
  const onward = plan.pace === 'speed' ? 'Check and continue' : following && `Continue to ${PHASE_NAMES[following]}`
  const advance = (label: string, rerun: boolean): ReactNode => (
    <Button
      variant="primary"
      busy={unsaved.commands.some(({ type }) => type === 'advance')}
      onClick={() => void send({ type: 'advance', from: plan.phase, rerun })}
    >
      {label}
      <ArrowRight aria-hidden className="size-3.5" />
    </Button>
  )
  switch (next.step) {
    case 'sign-off':
      return <SignOffAction returned={next.returned} />
    case 'ready':
      return advance(following && onward ? onward : 'Run the checks', true)
    case 'not-run':
      return advance('Run the check', true)
    case 'blocked':
      return advance('Check again', true)
    case 'running':
      return (
        <Button
          key="cancel"
          onClick={() => void send({ type: 'cancelRun', gate: next.gate, runId: plan.gates[next.gate].run?.id })}
        >
          Cancel
        </Button>
      )
    case 'draft-failed':
      return (
        <Button variant="primary" onClick={() => void send({ type: 'draftAgain', kind: next.kind })}>
          Try again
        </Button>
      )
    default:
      return null
  }
}

/** Leads to where a lack is mended, unless that is on screen. */
function LackLink({ lack: { kind } }: { lack: Lack }): ReactNode {
  const isInterview = interviewLacks(usePlan().plan).length > 0
  const href = useViewLink()(isInterview ? 'interview' : viewOfArtifact(kind))
  if (usePathname() === href) return null
  return (
    <Link className="text-accent underline" href={href}>
      Open the {isInterview ? 'interview' : ARTIFACT_NAMES[kind]}
    </Link>
  )
}

function StepBar({ next }: { next: NextStep }): ReactNode {
  const context = usePlan()
  const { canEdit } = context
  const linkTo = useViewLink()
  const [justifying, setJustifying] = useState<GateId | null>(null)
  const skippable = 'gate' in next ? next.gate : null
  const dialog = justifying && <JustifyDialog gate={justifying} onClose={() => setJustifying(null)} />
  if (next.step === 'tasks') return dialog || <FinishBar className={BAR} />
  if (next.step === 'ended' || (!canEdit && next.step === 'ready')) return dialog
  const [lack] = next.step === 'lacking' ? next.lacks : []
  return (
    <section aria-label="Next step" className={BAR}>
      <p role="status" className={clsx('flex flex-1 items-center gap-2', next.step !== 'ready' && 'min-w-56')}>
        {(next.step === 'running' || next.step === 'drafting') && <Spinner />}
        {(next.step === 'blocked' || lack) && <OctagonX aria-hidden className="size-4 shrink-0 text-bad" />}
        <span className={next.step === 'ready' ? 'text-muted max-sm:sr-only' : undefined}>
          {statusOf(context, next)} {lack && <LackLink lack={lack} />}
          {next.step === 'blocked' && (
            <Link className="text-accent underline" href={`${linkTo('evidence')}?gate=${next.gate}`}>
              See the evidence
            </Link>
          )}
        </span>
      </p>
      {canEdit && (
        // Keys keep the focus, and so a second Enter, from passing to a button that means something else.
        <div className="ml-auto flex gap-2">
          {skippable && <Skip key={skippable} gate={skippable} onJustify={() => setJustifying(skippable)} />}
          <MainAction next={next} />
        </div>
      )}
      {dialog}
    </section>
  )
}

/** What the plan waits for, and the one button that moves it. */
export function NextAction(): ReactNode {
  const { plan, rules } = usePlan()
  const next = nextStep(plan, rules.policy)
  const audit = useOpenLint()
  const canLint = plan[audit.kind] !== null
  usePaletteCommands(() =>
    canLint && !audit.isOpen
      ? [{ id: 'audit', label: 'Audit the draft', hint: ARTIFACT_NAMES[audit.kind], run: audit.toggle }]
      : [],
  )
  return (
    <>
      {canLint && audit.isOpen && <LintPanel kind={audit.kind} onClose={audit.toggle} />}
      {next.step === 'checkpoint' && plan.phase !== 'complete' ? (
        <Checkpoint phase={plan.phase} reasons={next.reasons} isLintOpen={audit.isOpen} onToggleLint={audit.toggle} />
      ) : (
        <StepBar next={next} />
      )}
    </>
  )
}
