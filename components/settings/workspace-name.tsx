'use client'

import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { renameWorkspaceAction } from '@/app/w/[workspace]/settings/workspace/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Section } from '@/components/ui/section'
import { useAction } from '@/lib/client/use-action'
import { roleAllows } from '@/lib/engine/roles'

export function WorkspaceName(): ReactNode {
  const { slug, name, role } = useWorkspace()
  const [draft, setDraft] = useState<string | null>(null)
  const hydrated = useHydrated()
  const rename = useAction(renameWorkspaceAction)

  if (!roleAllows(role, 'admin')) {
    return (
      <Section title="General">
        <div className="space-y-0.5 rounded-lg border p-4">
          <p className="font-medium wrap-anywhere">{name}</p>
          <p className="text-muted">An admin can rename this workspace and change its settings.</p>
        </div>
      </Section>
    )
  }

  function save(typed: string): void {
    const onSuccess = (): void => {
      setDraft((now) => (now === typed ? null : now))
      toast.success('Workspace renamed.')
    }
    rename.mutate({ workspace: slug, name: typed }, { onSuccess })
  }

  return (
    <Section title="General">
      <form
        className="rounded-lg border p-4"
        onSubmit={(event) => {
          event.preventDefault()
          if (draft !== null) save(draft)
        }}
      >
        <Field label="Workspace name" hint="Links keep working after a rename." error={rename.error?.message}>
          {(control) => (
            <div className="flex max-w-md gap-2">
              <Input
                {...control}
                disabled={!hydrated}
                value={draft ?? name}
                onChange={(event) => setDraft(event.target.value)}
              />
              <Button type="submit" busy={rename.isPending} disabled={(draft ?? name) === name}>
                Rename
              </Button>
            </div>
          )}
        </Field>
      </form>
    </Section>
  )
}
