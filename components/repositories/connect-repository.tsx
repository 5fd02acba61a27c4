'use client'

import { FolderGit2, Lock } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { connectRepositoryAction, probeRepositoryAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Field, Input, Select } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'
import { credentialOf, type AccessDraft } from './access-draft'
import { AccessFields } from './access-fields'
import { useAccessDraft } from './use-access-draft'

const SHOWN = 6

/** Repositories on the server whose path holds what was typed. */
function FolderSuggestions({ typed, onChoose }: { typed: string; onChoose: (folder: string) => void }): ReactNode {
  const { data } = useRead('folders', { workspace: useWorkspace().slug }, { staleTime: 'static' })
  const folders = data?.folders.filter((folder) => folder.toLowerCase().includes(typed.trim().toLowerCase())) ?? []
  if (folders.length === 0) return null
  return (
    <Section
      title="Found on this server"
      hint={folders.length > SHOWN && `${SHOWN} of ${folders.length}. Type above to narrow them.`}
    >
      <ul className="divide-y overflow-hidden rounded-lg border">
        {folders.slice(0, SHOWN).map((folder) => (
          <li key={folder}>
            <button
              type="button"
              onClick={() => onChoose(folder)}
              className="flex h-9 w-full items-center gap-2 px-3 text-left -outline-offset-2 hover:bg-hover"
            >
              <FolderGit2 aria-hidden className="size-4 shrink-0 text-muted" />
              <span className="max-w-1/2 shrink-0 truncate font-medium">{folder.split(/[/\\]/).at(-1)}</span>
              <span className="truncate font-mono text-xs text-muted">{folder}</span>
              {folder === data?.startedIn && <Badge className="ml-auto shrink-0">Started here</Badge>}
            </button>
          </li>
        ))}
      </ul>
    </Section>
  )
}

function ConnectForm(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const router = useRouter()
  const isHydrated = useHydrated()
  const { draft, update, forget } = useAccessDraft(workspace)
  const [typedName, setName] = useState<string>()
  const [chosenBranch, setBranch] = useState('')
  const probe = useAction(probeRepositoryAction)
  const connect = useAction(async (input: Parameters<typeof connectRepositoryAction>[0]) => {
    const result = await connectRepositoryAction(input)
    // Not in a callback of the mutation: the first repository replaces this form before those run.
    if (result.ok) forget()
    return result
  })
  const found = probe.data
  const branch = found?.branches.includes(chosenBranch) ? chosenBranch : found?.defaultBranch
  const access = { workspace, location: draft.location, credential: credentialOf(draft) }

  function change(changed: Partial<AccessDraft>): void {
    update(changed)
    probe.reset()
    connect.reset()
  }

  function submit(): void {
    if (!found) {
      probe.mutate(access)
      return
    }
    connect.mutate(
      { ...access, name: typedName, branch, hostKey: found.hostKey?.key, allowEmpty: found.branches.length === 0 },
      { onSuccess: () => router.push(paths.settings(workspace, 'repositories')) },
    )
  }

  return (
    <>
      <Form onSubmit={submit}>
        <fieldset disabled={!isHydrated} className="min-w-0 space-y-4">
          <AccessFields draft={draft} onChange={change} refusal={probe.error?.refusal} />
          {found && (
            <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
              <Field label="Name">
                {(control) => (
                  <Input
                    {...control}
                    value={typedName ?? found.name}
                    onChange={(event) => setName(event.target.value)}
                  />
                )}
              </Field>
              {found.branches.length > 0 && (
                <Field label="Branch" hint="Plans are checked against its newest commit.">
                  {(control) => (
                    <Select
                      {...control}
                      className="w-full"
                      value={branch}
                      onChange={(event) => setBranch(event.target.value)}
                    >
                      {found.branches.map((name) => (
                        <option key={name}>{name}</option>
                      ))}
                    </Select>
                  )}
                </Field>
              )}
            </div>
          )}
          {found?.hostKey && (
            <Notice>
              The host’s key is <code className="font-mono text-xs">{found.hostKey.fingerprint}</code>. Connecting pins
              it: if it ever changes, fetching stops until you trust the new one.
            </Notice>
          )}
          {found?.branches.length === 0 && (
            <Notice tone="warn" title="This repository has no commits yet">
              Push a first commit, or connect it empty and plan from nothing. Commits are picked up once they are there.
            </Notice>
          )}
          {connect.error && <Notice tone="bad">{connect.error.message}</Notice>}
          <Button type="submit" variant="primary" busy={probe.isPending || connect.isPending || connect.isSuccess}>
            {!found ? 'Find branches' : found.branches.length > 0 ? 'Connect' : 'Connect it empty'}
          </Button>
        </fieldset>
      </Form>
      {!found && (
        <FolderSuggestions
          typed={draft.location}
          onChoose={(location) => {
            change({ location })
            probe.mutate({ workspace, location })
          }}
        />
      )}
    </>
  )
}

export function ConnectRepository(): ReactNode {
  if (!roleAllows(useWorkspace().role, 'admin')) {
    return (
      <EmptyState icon={Lock} title="An admin connects repositories">
        Plans are checked against a git repository. Ask an admin of this workspace to connect yours.
      </EmptyState>
    )
  }
  return (
    <div className="space-y-6">
      <div className="space-y-1">
        <h2 className="text-lg font-semibold">Connect a repository</h2>
        <p className="text-muted">
          Groundplan keeps its own copy to check plans against. It never runs anything in it.
        </p>
      </div>
      <ConnectForm />
    </div>
  )
}
