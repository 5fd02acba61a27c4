'use client'

import type { ReactNode } from 'react'
import { renameWorkspaceAction } from '@/app/w/[workspace]/settings/workspace/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Section } from '@/components/ui/section'
import { roleAllows } from '@/lib/engine/roles'
import { RenameForm } from './rename-form'

export function WorkspaceName(): ReactNode {
  const { slug, name, role } = useWorkspace()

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

  return (
    <Section title="General">
      <RenameForm
        name={name}
        label="Workspace name"
        hint="Links keep working after a rename."
        submitLabel="Rename"
        doneMessage="Workspace renamed."
        action={(typed) => renameWorkspaceAction({ workspace: slug, name: typed })}
      />
    </Section>
  )
}
