import type { Role } from '@/lib/engine/roles'

export const ROLE_WORDS: Record<Role, { label: string; can: string }> = {
  viewer: { label: 'Viewer', can: 'A viewer reads plans, evidence and the audit log.' },
  member: { label: 'Member', can: 'A member plans, approves teammates’ overrides and ticks tasks.' },
  admin: { label: 'Admin', can: 'An admin plans and approves, and manages members, repositories and policy.' },
  owner: { label: 'Owner', can: 'An owner does all that an admin does, appoints owners and creates workspaces.' },
}
