import { useSyncExternalStore } from 'react'

export const THEMES = ['light', 'dark', 'system'] as const
export type Theme = (typeof THEMES)[number]

const STORAGE_KEY = 'theme'

function asTheme(value: string | null | undefined): Theme {
  return THEMES.find((theme) => theme === value) ?? 'system'
}

function apply(theme: Theme): void {
  if (theme === 'system') delete document.documentElement.dataset.theme
  else document.documentElement.dataset.theme = theme
}

export function setTheme(theme: Theme): void {
  apply(theme)
  try {
    localStorage.setItem(STORAGE_KEY, theme)
  } catch {
    // Where storage is blocked, the choice lasts until the next page load.
  }
}

function subscribe(onChange: () => void): () => void {
  const followOtherTab = ({ key, newValue }: StorageEvent): void => {
    if (key === STORAGE_KEY) apply(asTheme(newValue))
  }
  const observer = new MutationObserver(onChange)
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] })
  window.addEventListener('storage', followOtherTab)
  return () => {
    observer.disconnect()
    window.removeEventListener('storage', followOtherTab)
  }
}

export function useTheme(): Theme {
  return useSyncExternalStore(
    subscribe,
    () => asTheme(document.documentElement.dataset.theme),
    () => 'system',
  )
}
