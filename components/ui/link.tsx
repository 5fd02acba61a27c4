'use client'

import NextLink from 'next/link'
import { useRef, useState, type ComponentProps, type ReactNode } from 'react'

const REST_MS = 60

type LinkProps = Omit<ComponentProps<typeof NextLink>, 'prefetch' | `onPointer${'Enter' | 'Leave' | 'Down'}`>

/** Fetches ahead only once the pointer rests on it. Next would for every link on screen, and each costs the server a render. */
export function Link(props: LinkProps): ReactNode {
  const [isWanted, setWanted] = useState(false)
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  const forget = (): void => clearTimeout(timer.current)
  return (
    <NextLink
      {...props}
      prefetch={isWanted ? 'auto' : false}
      onPointerEnter={() => (timer.current = setTimeout(() => setWanted(true), REST_MS))}
      onPointerLeave={forget}
      onPointerDown={forget}
    />
  )
}
