import { clsx } from 'clsx'
import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CirclePlay,
  Eye,
  GitCommitHorizontal,
  GitMerge,
  OctagonAlert,
  Play,
  TriangleAlert,
  Zap,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import { countOf } from '@/lib/text/wording'
import { actualWork } from '@/lib/engine/tasks/actual-work'
import type { Backing } from '@/lib/engine/tasks/commits'
import { STATUS_NAMES, STEP_NAMES, type Task, type TaskStatus } from '@/lib/engine/tasks/task'

const LOOKS: Record<TaskStatus, { icon: LucideIcon; tone: Tone; colour: string }> = {
  'not-started': { icon: CircleDashed, tone: 'neutral', colour: 'text-muted' },
  'in-progress': { icon: CircleDot, tone: 'warn', colour: 'text-warn' },
  'for-review': { icon: Eye, tone: 'accent', colour: 'text-accent' },
  completed: { icon: CircleCheck, tone: 'good', colour: 'text-good' },
  blocked: { icon: OctagonAlert, tone: 'bad', colour: 'text-bad' },
  skipped: { icon: CircleMinus, tone: 'neutral', colour: 'text-muted' },
}

export function StatusIcon({ status, isReady = false }: { status: TaskStatus; isReady?: boolean }): ReactNode {
  const { icon: Icon, colour } = isReady ? { icon: CirclePlay, colour: 'text-accent' } : LOOKS[status]
  return (
    <Icon
      role="img"
      aria-label={isReady ? 'Ready' : STATUS_NAMES[status]}
      className={clsx('size-3.5 shrink-0', colour)}
    />
  )
}

export function StatusBadge({ task }: { task: Pick<Task, 'status'> }): ReactNode {
  const { icon, tone } = LOOKS[task.status]
  return (
    <Badge tone={tone} icon={icon}>
      {STATUS_NAMES[task.status]}
    </Badge>
  )
}

export function ReadyBadge(): ReactNode {
  return (
    <Badge tone="accent" icon={Play}>
      Ready
    </Badge>
  )
}

export function CriticalMark(): ReactNode {
  return (
    <span role="img" aria-label="On the critical path" title="On the critical path">
      <Zap aria-hidden className="size-3 fill-current text-ink" />
    </span>
  )
}

export function DriftBadge(): ReactNode {
  return (
    <Badge tone="warn" icon={TriangleAlert} title="Lines that this task relies on have changed">
      Code changed
    </Badge>
  )
}

export const FLAG_NAMES: Record<NonNullable<Backing['flag']>, string> = {
  'tick-without-code': 'No commit yet',
  'code-without-tick': 'Not ticked yet',
}

export function BackingBadges({ task, backing }: { task: Task; backing: Backing | undefined }): ReactNode {
  if (!backing) return null
  const { commits, suggested, flag } = backing
  const { place } = actualWork(task, backing)
  return (
    <>
      {flag && (
        <Badge tone="warn" icon={TriangleAlert}>
          {FLAG_NAMES[flag]}
        </Badge>
      )}
      {commits.length === 0 && suggested.length > 0 && <Badge icon={GitCommitHorizontal}>Possible commit</Badge>}
      {place === 'branch' && (
        <Badge tone="accent" icon={GitCommitHorizontal} title="Its work is not merged yet">
          {countOf(commits.length, 'commit')}
        </Badge>
      )}
      {place === 'merged' && (
        <Badge tone="good" icon={GitMerge}>
          Merged
        </Badge>
      )}
    </>
  )
}

/** How far a task under way has come. */
export function StepPips({ done }: { done: number }): ReactNode {
  const said = `${done} of ${STEP_NAMES.length} steps ticked`
  return (
    <span role="img" aria-label={said} title={said} className="flex gap-0.5">
      {STEP_NAMES.map((name, index) => (
        <span
          key={name}
          className={clsx('h-1.5 w-2.5 rounded-xs', index < done ? 'bg-accent' : 'border border-line-strong')}
        />
      ))}
    </span>
  )
}

export function TaskLabel({ task }: { task: Pick<Task, 'label'> }): ReactNode {
  return <span className="shrink-0 font-mono text-xs font-normal text-muted">{task.label}</span>
}

/** Plain text, with what stands in backticks set as code. */
export function TickedText({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="rounded bg-hover px-1 font-mono text-xs">
        {part}
      </code>
    ),
  )
}
