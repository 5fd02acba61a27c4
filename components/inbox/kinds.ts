import {
  AtSign,
  BadgeCheck,
  CircleHelp,
  Eye,
  GitBranch,
  ListPlus,
  ListTodo,
  Scale,
  ShieldAlert,
  ShieldOff,
  Undo2,
  UserRound,
  type LucideIcon,
} from 'lucide-react'
import type { ComponentType } from 'react'
import { OwnershipCard } from '@/components/board/ownership-card'
import { ProposalCard } from '@/components/engineering/proposal-card'
import { QuestionCard } from '@/components/interview/question-card'
import type { PlanView } from '@/components/plan/views'
import { EditsCard } from '@/components/publishing/edits-card'
import { ReviewCard, SignOffCard } from '@/components/reviews/inbox-cards'
import { AssignmentCard } from '@/components/tasks/assignment-card'
import { ProposedWorkCard } from '@/components/tasks/proposed-work'
import type { InboxKind } from '@/lib/engine/inbox/inbox-item'
import type { CardProps } from './card-layout'
import { HandedBackCard } from './handed-back-card'
import { JustificationCard, LapsedJustificationCard } from './justification-card'
import { MentionCard } from './mention-card'

/** `view` is where in the plan an item's link leads. */
export const KINDS: Record<InboxKind, { icon: LucideIcon; Card: ComponentType<CardProps>; view?: PlanView }> = {
  justification: { icon: ShieldAlert, Card: JustificationCard },
  'lapsed-justification': { icon: ShieldOff, Card: LapsedJustificationCard },
  'sign-off': { icon: BadgeCheck, Card: SignOffCard },
  decision: { icon: Scale, Card: ProposalCard, view: 'engineering' },
  review: { icon: Eye, Card: ReviewCard },
  question: { icon: CircleHelp, Card: QuestionCard, view: 'interview' },
  'proposed-work': { icon: ListPlus, Card: ProposedWorkCard },
  'repository-edit': { icon: GitBranch, Card: EditsCard },
  'handed-back': { icon: Undo2, Card: HandedBackCard },
  ownership: { icon: UserRound, Card: OwnershipCard },
  mention: { icon: AtSign, Card: MentionCard },
  assignment: { icon: ListTodo, Card: AssignmentCard, view: 'tasks' },
}
