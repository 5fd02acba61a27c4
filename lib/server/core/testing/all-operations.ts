import { actOnPlan } from '@/lib/server/api/act-on-plan'
import type { Operation } from '@/lib/server/core/operation'

const modules = import.meta.glob<object>(['/lib/server/*/*.ts', '!**/*.test.ts', '!**/testing/**'], { eager: true })

export const OPERATIONS: Operation<unknown, unknown>[] = [
  ...Object.values(modules)
    .flatMap((module) => Object.values(module))
    .filter((exported) => typeof exported?.perform === 'function'),
  actOnPlan(() => [{ type: 'createTasks' }]),
]
