'use client'

import { useQueryState } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { startTextCheckAction } from '@/app/w/[workspace]/check/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { NoRepository } from '@/components/board/no-repository'
import { EvidencePanel } from '@/components/evidence/evidence-panel'
import { RepositorySelect } from '@/components/repositories/repository-select'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Field, submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { useAction } from '@/lib/client/use-action'
import { useResendableText } from '@/lib/client/use-kept-text'
import { useLoaded, useRead } from '@/lib/client/use-read'
import { textToCheckSchema } from '@/lib/engine/limits'
import { parseInput } from '@/lib/engine/parse-input'

function Result({ workspace, checkId }: { workspace: string; checkId: string }): ReactNode {
  // The result may land before its first fetch does, and so before a live message has anything to refresh.
  const { data, error } = useRead(
    'textCheck',
    { workspace, checkId },
    { refetchInterval: ({ state }) => (state.data?.evidence === null ? 1_000 : false) },
  )
  const repository = useLoaded('repositories', { workspace }).find(({ id }) => id === data?.repositoryId)
  if (!data?.evidence)
    return error ? <Notice tone="bad">{error.message}</Notice> : <Skeleton label="Searching the code" rows={6} />
  return (
    <section aria-label="Result" className="space-y-4 border-t pt-5">
      <div className="wrap-anywhere">
        <h2 className="line-clamp-2 font-semibold">{data.text}</h2>
        {repository && <p className="text-xs text-muted">Searched in {repository.name}</p>}
      </div>
      <EvidencePanel evidence={data.evidence} workspace={workspace} repositoryId={data.repositoryId} />
    </section>
  )
}

/** Checks any text against a repository, outside a plan. */
export function TextCheck(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const hydrated = useHydrated()
  const [checkId, showCheck] = useQueryState('id', { history: 'push' })
  const repositories = useLoaded('repositories', { workspace })
  const [text, setText, markSent] = useResendableText(`check:${workspace}`)
  const [chosenId, setChosenId] = useState('')
  const repository = repositories.find(({ id }) => id === chosenId) ?? repositories[0]
  const start = useAction((repositoryId: string) =>
    startTextCheckAction({ repositoryId, text: parseInput(textToCheckSchema, text) }),
  )

  return (
    <>
      <PageHeader title="Find code" />
      {repository ? (
        <div className="mx-auto w-full max-w-3xl space-y-6 px-4 py-8">
          <Form
            className="space-y-3"
            onSubmit={() =>
              start.mutate(repository.id, {
                onSuccess({ id }) {
                  markSent(text)
                  void showCheck(id)
                },
              })
            }
          >
            <Field
              label="What are you looking for?"
              hint={`An idea, a bug report or a stack trace. You get the code and past changes of ${repository.name} that match; no plan is made.`}
              error={start.error?.message}
            >
              {(control) => (
                <Textarea
                  {...control}
                  autoFocus
                  readOnly={!hydrated}
                  value={text}
                  onChange={({ target }) => setText(target.value)}
                  onKeyDown={submitOnModifiedEnter}
                />
              )}
            </Field>
            <div className="flex justify-between gap-2">
              <RepositorySelect repositories={repositories} value={repository.id} onChange={setChosenId} />
              <Button type="submit" variant="primary" disabled={!hydrated} busy={start.isPending}>
                Find the code
              </Button>
            </div>
          </Form>
          {checkId && <Result workspace={workspace} checkId={checkId} />}
        </div>
      ) : (
        <NoRepository />
      )}
    </>
  )
}
