'use client'

import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Section } from '@/components/ui/section'
import { useLoaded } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'
import { InviteForm } from './invite-form'
import { MemberRow } from './member-row'
import { OpenInvitations } from './open-invitations'

export function Members(): ReactNode {
  const { slug, role } = useWorkspace()
  const members = useLoaded('members', { workspace: slug })
  const isAdmin = roleAllows(role, 'admin')
  return (
    <>
      {isAdmin && <InviteForm />}
      {isAdmin && <OpenInvitations />}
      <Section title="Members" hint={members.length === 1 ? 'Only you so far' : `${members.length} people`}>
        <ul className="divide-y rounded-lg border">
          {members.map((member) => (
            <MemberRow
              key={member.id}
              member={member}
              isOnlyOwner={members.every((other) => (other.role === 'owner') === (other === member))}
            />
          ))}
        </ul>
      </Section>
    </>
  )
}
