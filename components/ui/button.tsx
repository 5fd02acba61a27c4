import { clsx } from 'clsx'
import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Link } from './link'

interface Look {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger'
  size?: 'sm' | 'md'
  icon?: LucideIcon
}

const VARIANTS = {
  primary: 'bg-accent text-on-accent hover:brightness-110',
  secondary: 'border border-line-strong bg-raised text-ink hover:bg-hover',
  ghost: 'text-muted hover:bg-hover hover:text-ink',
  danger: 'border border-line-strong bg-raised text-bad hover:bg-bad-soft',
}

export function buttonClass({ variant = 'secondary', size = 'md' }: Look, className?: string): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:pointer-events-none disabled:opacity-50',
    size === 'sm' ? 'h-7 px-2 text-xs' : 'h-8 px-3 text-sm',
    VARIANTS[variant],
    className,
  )
}

export function Button({
  variant,
  size,
  icon,
  busy = false,
  className,
  children,
  disabled,
  ...props
}: ComponentProps<'button'> & Look & { busy?: boolean }): ReactNode {
  const Icon = busy ? LoaderCircle : icon
  return (
    <button type="button" disabled={busy || disabled} className={buttonClass({ variant, size }, className)} {...props}>
      {Icon && <Icon aria-hidden className={clsx('size-3.5', busy && 'animate-spin')} />}
      {children}
    </button>
  )
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<typeof Link> & Look): ReactNode {
  return (
    <Link className={buttonClass({ variant, size }, className)} {...props}>
      {Icon && <Icon aria-hidden className="size-3.5" />}
      {children}
    </Link>
  )
}

export function IconButton({
  label,
  icon: Icon,
  className,
  ...props
}: Omit<ComponentProps<'button'>, 'children'> & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx('inline-flex size-7 shrink-0 items-center justify-center rounded-md', VARIANTS.ghost, className)}
      {...props}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  )
}
