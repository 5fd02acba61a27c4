import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Role } from '@/lib/engine/roles'
import type { Scene } from './scene'

/** The least role that may perform each operation on a workspace, and an input with which it then succeeds. */
export type OperationCases = Record<string, [Role, (scene: Scene, caller: Person) => object | Promise<object>]>

/** For each type of command, a plan that it changes when the given member sends it. */
export type CommandCases = Record<string, (member: Person, team: Scene['team']) => [Plan, CommandInput]>

export const inWorkspace =
  (more = {}) =>
  ({ workspace }: Scene) => ({ workspace, ...more })
export const onRepository =
  (more = {}) =>
  ({ repositoryId }: Scene) => ({ repositoryId, ...more })
export const onPlan =
  (more = {}) =>
  async ({ addPlan }: Scene) => ({ planId: await addPlan(), ...more })
