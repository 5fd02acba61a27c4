import { clsx } from 'clsx'
import { Fragment, type ReactNode } from 'react'
import { GateBadge } from '@/components/plan/gates/gate-badge'
import { Link } from '@/components/ui/link'
import { Time } from '@/components/ui/time'
import { GATE_RULES, type GateId } from '@/lib/engine/gates/gate'
import { standingOf } from '@/lib/engine/gates/standing'
import { METHOD_PHASE_NAMES, PHASE_NAMES, PHASES, type Phase } from '@/lib/engine/plan/phases'
import { usePlan } from './plan-context'
import { useViewLink } from './use-view-link'
import { hasContent, VIEW_OF_PHASE, type PlanView } from './views'

const PURPOSES: Record<Phase, string> = {
  discover: 'What should change, and how you will know that it has',
  define: 'What the repository already has, and where the risks are',
  develop: 'How the change will be made, file by file',
  deliver: 'The whole plan in one document, with its risks',
  complete: 'The checklist to build from',
}

/** On the narrowest screens the bar scrolls, and the plan's phase must not be out of sight. */
function bringIntoView(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ inline: 'center', block: 'nearest' })
}

function PhaseTab({ phase, shown }: { phase: Phase; shown: boolean }): ReactNode {
  const { plan } = usePlan()
  const linkTo = useViewLink()
  const isCurrent = phase === plan.phase
  const content = (
    <span className={clsx('flex items-center gap-1.5 font-medium', isCurrent && 'text-accent')}>
      {isCurrent && <span aria-hidden className="size-1.5 rounded-full bg-accent" />}
      {PHASE_NAMES[phase]}
    </span>
  )
  return (
    <li
      title={`${PURPOSES[phase]} (the ${METHOD_PHASE_NAMES[phase]} phase)`}
      ref={isCurrent ? bringIntoView : undefined}
      aria-current={isCurrent ? 'step' : undefined}
      className="shrink-0"
    >
      {hasContent(plan, phase) ? (
        <Link
          href={linkTo(VIEW_OF_PHASE[phase])}
          aria-current={shown ? 'page' : undefined}
          className="block rounded-md px-1 py-1 @md:px-2.5 hover:bg-hover aria-[current=page]:bg-hover"
        >
          {content}
        </Link>
      ) : (
        <span className="block px-1 py-1 @md:px-2.5 text-muted">{content}</span>
      )}
    </li>
  )
}

function GateTab({ gate, shown }: { gate: GateId; shown: boolean }): ReactNode {
  const { plan, rules } = usePlan()
  const linkTo = useViewLink()
  const { status, last } = plan.gates[gate]
  const { name, does } = GATE_RULES[gate]
  const { label } = standingOf(plan, gate, rules.policy)
  return (
    <li className="flex min-w-6 flex-auto items-center before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
      <Link
        href={`${linkTo('evidence')}?gate=${gate}`}
        aria-label={`${name}: ${label}`}
        title={`${name}: ${label}. It ${does}.`}
        aria-current={shown ? 'page' : undefined}
        className="flex min-w-0 items-center gap-1.5 rounded-md py-1.5 @md:px-1.5 hover:bg-hover aria-[current=page]:bg-hover"
      >
        <GateBadge gate={gate} labelClassName="@max-4xl:hidden" />
        {status === 'checked' && last && (
          <Time at={last.finishedAt} className="hidden shrink-0 text-xs text-muted @7xl:inline" />
        )}
      </Link>
    </li>
  )
}

/** The five steps with the four checks between them. Where room is short, a check shows only its icon. */
export function PhaseBar({ view, shownGate }: { view: PlanView | null; shownGate: GateId }): ReactNode {
  return (
    <nav aria-label="Steps" className="@container shrink-0 overflow-x-auto border-b px-2 py-1.5">
      <ol className="flex items-center @md:gap-1">
        {PHASES.map((phase) => (
          <Fragment key={phase}>
            <PhaseTab phase={phase} shown={view === VIEW_OF_PHASE[phase]} />
            {phase !== 'complete' && <GateTab gate={phase} shown={view === 'evidence' && shownGate === phase} />}
          </Fragment>
        ))}
      </ol>
    </nav>
  )
}
