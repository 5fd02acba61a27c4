'use client'

import { clsx } from 'clsx'
import dynamic from 'next/dynamic'
import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { CollisionNotice } from '@/components/collisions/collision-notice'
import { EngineeringView } from '@/components/engineering/engineering-view'
import { LeaveDiscover } from '@/components/engineering/leave-discover'
import { DiscoverHeader } from '@/components/interview/discover-header'
import { InterviewView } from '@/components/interview/interview-view'
import { GateBanners } from '@/components/plan/gates/gate-banners'
import { GateEvidence } from '@/components/plan/gates/gate-evidence'
import { PublishNotices } from '@/components/publishing/publish-notices'
import { ChangesNotices } from '@/components/reviews/changes-notices'
import { TargetGoneNotice } from '@/components/target/plan-target'
import { ProposedWorkNotices } from '@/components/tasks/proposed-work'
import { TasksView } from '@/components/tasks/tasks-view'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { GATES, type GateId } from '@/lib/engine/gates/gate'
import { interviewStep, isUnderWay } from '@/lib/engine/interview/interview-step'
import { ARTIFACT_OF, PHASES, type Phase } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { ArtifactView } from './artifact-view'
import { FaultNotices } from './fault-notices'
import { NextAction } from './next-action'
import { PhaseBar } from './phase-bar'
import { PlanCommands } from './plan-commands'
import { usePlan } from './plan-context'
import { PlanHeader } from './plan-header'
import { SidePanel } from './side-panel'
import { SpeedView } from './speed-view'
import { hasContent, VIEW_OF_PHASE, type PlanView } from './views'

// It brings every format's reader with it, and few plans are imported.
const OriginNotice = dynamic(async () => (await import('@/components/imports/origin-notice')).OriginNotice)

/** A phase's own gate once it has something to show; until then, the latest one before it that has. */
function gateBeside(plan: Plan, phase: Phase): GateId {
  const upToPhase = GATES.slice(0, PHASES.indexOf(phase) + 1)
  return upToPhase.findLast((gate) => plan.gates[gate].last ?? plan.gates[gate].run) ?? upToPhase.at(-1) ?? 'discover'
}

function Ended(): ReactNode {
  const { plan, isMember, send } = usePlan()
  if (plan.status === 'open') return null
  return (
    <Notice
      title={`This plan is ${plan.status}`}
      actions={
        isMember && (
          <Button size="sm" onClick={() => void send({ type: 'reopen' })}>
            Reopen
          </Button>
        )
      }
    >
      {plan.endReason}
    </Notice>
  )
}

/** `asked` is the view in the URL. Without one, or when it has no content yet, the screen follows the plan's phase. */
export function PlanScreen({ asked }: { asked: PlanView | null }): ReactNode {
  const { plan, canEdit } = usePlan()
  const [askedGate] = useQueryState('gate')
  const phase = PHASES.find((each) => VIEW_OF_PHASE[each] === asked && hasContent(plan, each)) ?? plan.phase
  const isTalk = asked === 'interview' || asked === 'engineering'
  const view = asked === 'evidence' || isTalk ? asked : VIEW_OF_PHASE[phase]
  const gate = GATES.find((each) => each === askedGate) ?? gateBeside(plan, phase)
  const kind = view === 'evidence' || isTalk || phase === 'complete' ? null : ARTIFACT_OF[phase]
  const isQuick = plan.pace === 'speed' && asked === null && kind !== null
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <PlanHeader />
      {/* Someone who is being interviewed may know nothing of code, so steps and checks wait for the Scope's screen. */}
      {!(isTalk && plan.phase === 'discover') && (
        <PhaseBar view={isQuick ? null : isTalk ? 'scope' : view} shownGate={gate} />
      )}
      <div
        key={isQuick ? 'quick' : view}
        className="relative min-h-0 flex-1 overflow-y-auto xl:flex xl:overflow-hidden"
      >
        <div className="relative min-w-0 flex-1 xl:overflow-y-auto">
          <div
            className={clsx(
              'mx-auto space-y-6 px-4 py-6 sm:px-8',
              (kind ?? isTalk) && 'max-w-3xl',
              view === 'evidence' && 'max-w-5xl',
            )}
          >
            <div className="space-y-2 empty:hidden">
              <Ended />
              <TargetGoneNotice />
              {plan.escalatedBecause && plan.phase !== 'complete' && (
                <Notice>This began as a quick plan, and is now planned in full because {plan.escalatedBecause}.</Notice>
              )}
              {kind && plan.origin && <OriginNotice origin={plan.origin} />}
              <FaultNotices />
              {!isTalk && <GateBanners />}
              <ChangesNotices />
              <ProposedWorkNotices />
              {!isTalk && <PublishNotices />}
              {!isTalk && <CollisionNotice />}
            </div>
            <DiscoverHeader view={view} />
            {view === 'interview' && <InterviewView />}
            {view === 'engineering' && <EngineeringView />}
            {kind && (isQuick ? <SpeedView /> : <ArtifactView kind={kind} />)}
            {view === 'evidence' && <GateEvidence gate={gate} />}
            {view === 'tasks' && <TasksView />}
          </div>
        </div>
        {kind && <SidePanel gate={gate} />}
      </div>
      {!(view === 'interview' && isUnderWay(interviewStep(plan))) &&
        (isTalk ? <LeaveDiscover view={view} /> : <NextAction view={view} />)}
      {canEdit && <PlanCommands />}
    </div>
  )
}
