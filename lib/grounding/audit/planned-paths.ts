import type { ImportedFile, ImportedPlan, ImportedTask } from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { nameOf } from '@/lib/text/paths'

const MOST_NAMESAKES = 300
const MOST_OUTSIDE_TASKS = 2_000

/** A path where the plan names it. `task` is null for one that is no file of a task. */
export interface Mention {
  task: ImportedTask | null
  file: ImportedFile
}

/** With its final slash, and of a folder too. */
export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1)
}

const endsIn = (long: string, short: string): boolean => `/${long}`.endsWith(`/${short}`)
const lastPart = (path: string): string => nameOf(path.replace(/\/$/, ''))

/** What a plan does to its paths, and in what order. */
export class PlannedPaths {
  readonly mentions: Mention[]
  readonly deleted: Set<string>
  readonly #removals: Mention[]
  readonly #byName = new Map<string, Mention[]>()
  readonly #byId: Map<string | null, ImportedTask>

  constructor({ tasks, mentions = [] }: ImportedPlan) {
    const own = tasks.flatMap((task) => task.files.map((file) => ({ task, file })))
    const held = new Set(own.map(({ file }) => `${file.line} ${file.path}`))
    const others = mentions.filter(({ line, path }) => !held.has(`${line} ${path}`)).slice(0, MOST_OUTSIDE_TASKS)
    this.mentions = [...own, ...others.map((file) => ({ task: null, file }))]
    const deletions = this.mentions.filter(({ file }) => file.intent === 'delete')
    this.deleted = new Set(deletions.map(({ file }) => file.path))
    this.#removals = deletions.filter(({ file }) => file.basis !== 'hint' && !file.isElsewhere).slice(0, MOST_NAMESAKES)
    this.#byId = new Map(tasks.map((task) => [task.id, task]))
    for (const mention of this.mentions) {
      const named = this.#byName.get(lastPart(mention.file.path)) ?? []
      if (named.length < MOST_NAMESAKES) named.push(mention)
      this.#byName.set(lastPart(mention.file.path), named)
    }
  }

  /** The other mentions of a path, however much of it each spells out. */
  others({ file: own }: Mention): Mention[] {
    const named = this.#byName.get(lastPart(own.path)) ?? []
    return named.filter(({ file }) => file !== own && (endsIn(file.path, own.path) || endsIn(own.path, file.path)))
  }

  /** The paths of the plan that this one may be short for, as ui/button.ts is for packages/ui/src/button.ts. */
  longerForms({ file: { path } }: Mention): string[] {
    const named = this.#byName.get(lastPart(path)) ?? []
    return named
      .map(({ file }) => file.path)
      .filter((longer) => !longer.startsWith(path.split('/')[0] ?? '') && endsIn(longer.replace('/src/', '/'), path))
  }

  /** Only a file that is there has lines to cite. */
  #isCited(mention: Mention): boolean {
    return [mention, ...this.others(mention)].some(({ file }) => file.lastLine !== undefined)
  }

  /** Those that may bring it into being. Of a task that only works in a file, the file may be new. */
  makers(mention: Mention): Mention[] {
    const isStated = /modify|test/.test(mention.file.intent) && mention.file.basis !== 'hint'
    const isCited = this.#isCited(mention)
    return this.others(mention).filter(({ task, file: { intent, basis, role, isElsewhere, presumed } }) => {
      if (task && isFinished(task.status)) return false
      if (isCited && basis === 'hint') return false
      // "Introduce a cache in a.ts", said in passing, does not outweigh an order to change a.ts.
      const isInOrder = task !== null && !isElsewhere && task !== mention.task && task.line < (mention.task?.line ?? 0)
      if (isStated && !isInOrder && (intent === 'test' || basis === 'hint')) return false
      if (intent === 'create' || intent === 'test') return true
      return (
        intent === 'unknown' && !role && !isElsewhere && presumed !== 'firmly' && task !== null && task !== mention.task
      )
    })
  }

  /** Whether an earlier task's command, such as `git add`, takes it to be made by then, though no task lists it. */
  isCommittedEarlier(mention: Mention): boolean {
    const earlier = this.others(mention).filter(({ file }) => file.line < (mention.task?.line ?? 0))
    return (
      earlier.some(({ file }) => file.role === 'command' && file.isDoubtful) &&
      !earlier.some(({ file }) => file.intent === 'modify')
    )
  }

  /** How far the plan takes it to be there, by the mention that does so least. */
  presumption(mention: Mention): ImportedFile['presumed'] {
    if (mention.file.intent === 'create') return undefined
    if (this.#isCited(mention)) return 'firmly'
    const said = [mention, ...this.others(mention).filter(({ file }) => !file.role)].map(({ file }) =>
      file.intent === 'create' ? undefined : file.intent === 'modify' && !file.isDoubtful ? 'firmly' : file.presumed,
    )
    const isDoubted = this.others(mention).some(({ file }) => file.isDoubtful)
    return said.includes(undefined) ? undefined : isDoubted || said.includes('weakly') ? 'weakly' : 'firmly'
  }

  #waitsFor(task: ImportedTask, other: ImportedTask): boolean {
    const reached = new Set([task])
    for (const { dependencies, parentId } of reached) {
      for (const id of [...dependencies, parentId]) reached.add(this.#byId.get(id) ?? task)
      if (reached.has(other)) return true
    }
    return false
  }

  /** Whether one may come before the other. Outside the tasks' own text there is no order. */
  mayPrecede(first: Mention, then: Mention): boolean {
    if (!first.task || !then.task || first.file.isElsewhere || then.file.isElsewhere) return true
    return first.task === then.task || first.task.line < then.task.line || this.#waitsFor(then.task, first.task)
  }

  /** The earlier task's order that deletes or moves this path, unless something makes the path again. */
  remover(mention: Mention): Mention | undefined {
    const { task, file } = mention
    if (!task || file.isElsewhere || file.role || file.intent === 'create' || file.intent === 'delete') return undefined
    const path = file.claim?.path ?? file.path
    const removal = this.#removals.find((other) => {
      const gone = other.file.claim?.path ?? other.file.path
      const covers = gone === path || (gone.endsWith('/') && path.startsWith(gone))
      return covers && other.task && other.task.line < task.line && !this.#waitsFor(other.task, task)
    })
    const isMadeAgain = (other: Mention): boolean =>
      other.file.intent === 'create' && other.file.path === file.path && other.file.line >= (removal?.file.line ?? 0)
    return removal && !this.others(mention).some(isMadeAgain) ? removal : undefined
  }
}
