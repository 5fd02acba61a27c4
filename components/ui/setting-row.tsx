import type { ReactNode } from 'react'

export function SettingRows({ children }: { children: ReactNode }): ReactNode {
  return <div className="divide-y rounded-lg border">{children}</div>
}

export function SettingRow({
  title,
  detail,
  children,
}: {
  title: string
  detail: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-medium">{title}</p>
        <p className="text-xs wrap-anywhere text-muted">{detail}</p>
      </div>
      {children}
    </div>
  )
}
