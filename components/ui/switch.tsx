import { Switch as Primitive } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'

export function Switch(props: ComponentProps<typeof Primitive.Root>): ReactNode {
  return (
    <Primitive.Root
      {...props}
      className="h-5 w-9 shrink-0 rounded-full bg-muted/70 p-0.5 transition-colors disabled:opacity-50 data-[state=checked]:bg-accent"
    >
      <Primitive.Thumb className="block size-4 rounded-full bg-canvas transition-transform data-[state=checked]:translate-x-4" />
    </Primitive.Root>
  )
}
