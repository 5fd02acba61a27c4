import type { ComponentProps, ReactNode } from 'react'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Select } from '@/components/ui/field'
import { roleAllows, ROLES, type Role } from '@/lib/engine/roles'

/** Offers the roles that I may give: mine and those below it. */
export function RoleSelect({
  onChoose,
  ...props
}: ComponentProps<typeof Select> & { value: Role; onChoose: (role: Role) => void }): ReactNode {
  const { role: mine } = useWorkspace()
  return (
    <Select {...props} onChange={(event) => onChoose(event.target.value as Role)}>
      {ROLES.filter((role) => roleAllows(mine, role)).map((role) => (
        <option key={role} value={role}>
          {ROLE_WORDS[role].label}
        </option>
      ))}
    </Select>
  )
}
