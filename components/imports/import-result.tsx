import { useRouter } from 'next/navigation'
import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { importPlanAction } from '@/app/w/[workspace]/import/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { Link } from '@/components/ui/link'
import { Markdown } from '@/components/ui/markdown'
import { Notice } from '@/components/ui/notice'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { formatName } from '@/lib/formats/import/formats'
import { importedTitle } from '@/lib/engine/import/start-imported-plan'
import { roleAllows } from '@/lib/engine/roles'
import { ChooseTag } from './choose-tag'
import { FindingList } from './finding-list'
import { ImportedTasks } from './imported-tasks'

const POLL_MS = 300

export function ImportResult({ importId }: { importId: string }): ReactNode {
  const [, showImport] = useQueryState('id', { history: 'push' })
  const { slug: workspace, role } = useWorkspace()
  const router = useRouter()
  const { data, error } = useRead(
    'import',
    { workspace, importId },
    { refetchInterval: ({ state }) => (state.data?.result === null ? POLL_MS : false) },
  )
  const add = useAction(importPlanAction)
  const open = ({ key }: { key: string }): void => router.push(paths.plan(workspace, key))
  const back = <Button onClick={() => void showImport(null)}>Choose another</Button>

  if (!data?.result?.ok) {
    const failure = data?.result?.ok === false ? data.result.refusal.message : error?.message
    return (
      <div className="mx-auto w-full max-w-3xl px-4 py-8">
        {failure ? (
          <Notice tone="bad" title={`${data?.name ?? 'The plan'} could not be read`} actions={back}>
            {failure}
          </Notice>
        ) : (
          <Skeleton label="Reading the plan" rows={8} />
        )}
      </div>
    )
  }

  const { name, planKey, repositoryName, targetBranch, earlier } = data
  const canAdd = roleAllows(role, 'member')
  const isAdding = (updates?: string): boolean => (add.isPending || add.isSuccess) && add.variables.updates === updates
  const plan = data.result.value
  const hasBrokenOrder = plan.findings.some(
    ({ severity, code }) => severity === 'error' && (code === 'cycle' || code === 'unknown-dependency'),
  )
  return (
    <div className="mx-auto w-full max-w-5xl space-y-6 px-4 py-8 sm:px-8">
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-80 space-y-0.5 wrap-anywhere">
          <h2 className="text-lg font-semibold">{importedTitle(plan, name)}</h2>
          <p className="text-xs text-muted">
            {[
              formatName(plan.format),
              name,
              `checked against ${targetBranch ? `${targetBranch} of ` : ''}${repositoryName} at ${plan.commit.slice(0, 7)}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </div>
        {back}
        {planKey !== null && !add.isSuccess ? (
          <Button variant="primary" onClick={() => open({ key: planKey })}>
            Open it on the board
          </Button>
        ) : (
          canAdd && (
            <Button
              variant={earlier.length > 0 ? undefined : 'primary'}
              busy={isAdding()}
              onClick={() => add.mutate({ workspace, importId }, { onSuccess: open })}
            >
              {earlier.length > 0 ? 'Add as a new plan' : 'Add to the board'}
            </Button>
          )
        )}
      </div>
      {add.error && <Notice tone="bad">{add.error.message}</Notice>}
      {plan.tags && plan.tags.all.length > 1 && <ChooseTag importId={importId} {...plan.tags} />}
      {earlier.map(({ id, key, title }) => (
        <Notice
          key={id}
          tone="accent"
          title={
            <>
              This may be a later version of{' '}
              <Link href={paths.plan(workspace, key)} className="underline">
                {title}
              </Link>
            </>
          }
          actions={
            canAdd && (
              <Button
                variant="primary"
                busy={isAdding(id)}
                onClick={() => add.mutate({ workspace, importId, updates: id }, { onSuccess: open })}
              >
                Update {key}
              </Button>
            )
          }
        >
          Updating it keeps its tasks’ ids and progress, takes the file’s words and ticks, and retires the tasks that
          the file no longer has.
        </Notice>
      ))}
      {plan.overview && <Markdown text={plan.overview} />}
      <FindingList findings={plan.findings} />
      {hasBrokenOrder && (
        <Notice>The graph and the board leave out any dependency that closes a cycle or names no task.</Notice>
      )}
      <ImportedTasks plan={plan} />
    </div>
  )
}
