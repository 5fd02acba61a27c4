import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Menu, MenuCheckbox } from '@/components/ui/menu'
import { unitLabel } from '@/lib/engine/artifacts/design'
import { listOf } from '@/lib/text/wording'

export function UnitPicker({
  label,
  chosen,
  except,
  onChange,
}: {
  /** Such as "Depends on". */
  label: string
  chosen: string[]
  except?: string
  onChange: (unitIds: string[]) => void
}): ReactNode {
  const { plan, canEdit } = usePlan()
  const units = plan.design?.units.filter(({ id }) => id !== except) ?? []
  const text = `${label} ${listOf(units.filter(({ id }) => chosen.includes(id)).map(unitLabel)) || 'no unit'}`
  if (!canEdit || units.length === 0) return <span className="px-2 text-xs text-muted">{text}</span>
  return (
    <Menu
      align="start"
      trigger={
        <Button size="sm" variant="ghost">
          {text}
          <ChevronDown aria-hidden className="size-3" />
        </Button>
      }
    >
      {units.map((unit) => (
        <MenuCheckbox
          key={unit.id}
          checked={chosen.includes(unit.id)}
          onSelect={(event) => event.preventDefault()}
          onCheckedChange={(checked) =>
            onChange(units.map(({ id }) => id).filter((id) => (id === unit.id ? checked : chosen.includes(id))))
          }
        >
          <span className="font-mono text-xs text-muted">{unitLabel(unit)}</span>
          <span className="truncate">{unit.name}</span>
        </MenuCheckbox>
      ))}
    </Menu>
  )
}
