import { clsx } from 'clsx'
import { ArrowRight, OctagonX } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Checkpoint } from '@/components/checkpoint/checkpoint'
import { LintPanel } from '@/components/checkpoint/lint-panel'
import { useOpenLint } from '@/components/checkpoint/use-lint'
import { JustifyDialog } from '@/components/plan/gates/justify-dialog'
import { WayPast } from '@/components/plan/gates/way-past'
import { SignOffAction } from '@/components/reviews/sign-off-action'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { FinishBar } from '@/components/tasks/finish-bar'
import { TasksElsewhere } from '@/components/tasks/tasks-elsewhere'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Spinner } from '@/components/ui/loading'
import { whyCannotDecide } from '@/lib/engine/gates/approval'
import { GATE_RULES, type ActiveRun, type GateId } from '@/lib/engine/gates/gate'
import { interviewLacks } from '@/lib/engine/interview/interview-step'
import { nextStep, type NextStep } from '@/lib/engine/plan/next-step'
import { ARTIFACT_NAMES, PHASE_NAMES, phaseAfter } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Lack } from '@/lib/engine/plan/verify'
import { BAR, BAR_BUTTONS } from './bar-look'
import { usePlan } from './plan-context'
import { useAdvance } from './use-advance'
import { useViewLink } from './use-view-link'
import { viewOfArtifact, type PlanView } from './views'

const RUN_STEPS: Record<ActiveRun['step'], string> = {
  queued: 'waiting for its turn',
  preparing: 'getting the repository ready',
  checking: 'checking against the code',
}

function signOffStatus({ reviewing }: Plan, returned: boolean, myId: string): string {
  const awaited = reviewing.signOffDue?.awaited?.map(({ id, name }) => (id === myId ? 'you' : name))
  if (!returned && awaited) return `Waiting for the sign-off that this repository requires, from ${awaited.join(', ')}.`
  if (!returned) return 'Waiting for the sign-off that this repository requires.'
  const objection = reviewing.reviews.findLast(({ verdict }) => verdict === 'changes')
  return `${objection?.by.name ?? 'A teammate'} asked for changes before the sign-off.`
}

function whatRuns({ pace }: Plan, gate: GateId): string {
  if (pace === 'speed') return 'the plan is checked against the repository'
  return `the ${GATE_RULES[gate].name} ${GATE_RULES[gate].does}`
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
      return signOffStatus(plan, next.returned, me.id)
    case 'ready':
      return next.gate
        ? `Correct anything that is wrong. When you continue, ${whatRuns(plan, next.gate)}.`
        : 'The check has run. You can continue, or correct the plan first.'
    case 'checkpoint':
    case 'ended':
    case 'tasks':
      return ''
  }
}

function MainAction({ next }: { next: NextStep }): ReactNode {
  const { plan, send, unsaved } = usePlan()
  const moveOn = useAdvance()
  // Running a check from here also moves the plan on, unless it is at its last step already.
  const movesOn = plan.phase !== 'complete'
  const destination = plan.pace === 'speed' ? '' : ` to ${PHASE_NAMES[phaseAfter(plan.phase)]}`
  const advance = (label: string): ReactNode => (
    <Button
      variant="primary"
      busy={unsaved.commands.some(({ type }) => type === 'advance')}
      onClick={() => moveOn({ rerun: true })}
    >
      {label}
      <ArrowRight aria-hidden className="size-3.5" />
    </Button>
  )
  switch (next.step) {
    case 'sign-off':
      return <SignOffAction returned={next.returned} />
    case 'ready':
      if (!movesOn) return advance('Run the checks')
      return advance(plan.pace === 'speed' ? 'Check and continue' : `Continue${destination}`)
    case 'not-run':
      return advance(movesOn ? `Check and continue${destination}` : 'Run the checks')
    case 'blocked':
      return advance(movesOn ? 'Check again and continue' : 'Check again')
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

function StepBar({ next, view }: { next: NextStep; view: PlanView }): ReactNode {
  const context = usePlan()
  const { canEdit } = context
  const linkTo = useViewLink()
  const [justifying, setJustifying] = useState<GateId | null>(null)
  const heldAt = next.step === 'blocked' || next.step === 'not-run' ? next.gate : null
  // Someone who is being interviewed may know nothing of code, or of checks.
  const isPlain = next.step === 'ready' && (view === 'interview' || view === 'engineering')
  const dialog = justifying && <JustifyDialog gate={justifying} onClose={() => setJustifying(null)} />
  if (next.step === 'tasks')
    return dialog || (view === 'tasks' ? <FinishBar className={BAR} /> : <TasksElsewhere className={BAR} />)
  if (next.step === 'ended' || (!canEdit && next.step === 'ready')) return dialog
  const [lack] = next.step === 'lacking' ? next.lacks : []
  return (
    <section aria-label="Next step" className={BAR}>
      <p role="status" className={clsx('flex flex-1 items-center gap-2', next.step !== 'ready' && 'min-w-56')}>
        {(next.step === 'running' || next.step === 'drafting') && <Spinner />}
        {(next.step === 'blocked' || lack) && <OctagonX aria-hidden className="size-4 shrink-0 text-bad" />}
        <span className={next.step === 'ready' ? 'text-muted max-sm:sr-only' : undefined}>
          {isPlain
            ? 'When you continue, Groundplan studies the code and drafts the next step.'
            : statusOf(context, next)}{' '}
          {lack && <LackLink lack={lack} />}
          {next.step === 'blocked' && (
            <Link className="text-accent underline" href={`${linkTo('evidence')}?gate=${next.gate}`}>
              See the evidence
            </Link>
          )}
        </span>
      </p>
      {canEdit && (
        // Keys keep the focus, and so a second Enter, from passing to a button that means something else.
        <div className={BAR_BUTTONS}>
          {heldAt && <WayPast key={heldAt} gate={heldAt} onOverride={() => setJustifying(heldAt)} />}
          <MainAction next={next} />
        </div>
      )}
      {dialog}
    </section>
  )
}

/** What the plan waits for, and the one button that moves it. */
export function NextAction({ view }: { view: PlanView }): ReactNode {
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
        <StepBar next={next} view={view} />
      )}
    </>
  )
}
