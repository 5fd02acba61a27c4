import type { ReactNode } from 'react'

/** The first letter or digit of each of the first two words. A name with none gives its first character. */
export function initialsOf(name: string): string {
  const letters = name.split(/\s+/).flatMap((word) => /[\p{L}\p{N}]/u.exec(word) ?? [])
  return letters.slice(0, 2).join('') || (/\S/u.exec(name)?.[0] ?? '')
}

export function Avatar({ name, label = name }: { name: string; label?: string }): ReactNode {
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className="inline-flex size-6 shrink-0 items-center justify-center rounded-full border bg-hover text-xs font-medium tracking-tighter text-muted uppercase"
    >
      {initialsOf(name)}
    </span>
  )
}
