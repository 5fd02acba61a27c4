import { Monitor, Moon, Sun } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '@/components/ui/button'
import { Menu, MenuCheckbox, MenuLabel } from '@/components/ui/menu'
import { setTheme, THEMES, useTheme } from './theme'

const LOOKS = {
  light: { label: 'Light', icon: Sun },
  dark: { label: 'Dark', icon: Moon },
  system: { label: 'System', icon: Monitor },
}

export function ThemeMenu(): ReactNode {
  const current = useTheme()
  return (
    <Menu trigger={<IconButton label="Theme" icon={LOOKS[current].icon} />}>
      <MenuLabel>Theme</MenuLabel>
      {THEMES.map((theme) => (
        <MenuCheckbox key={theme} checked={theme === current} onSelect={() => setTheme(theme)}>
          {LOOKS[theme].label}
        </MenuCheckbox>
      ))}
    </Menu>
  )
}
