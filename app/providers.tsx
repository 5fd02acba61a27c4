'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { useEffect, useState, type ReactNode } from 'react'
import { Toaster } from 'sonner'
import { TaskAddressProvider } from '@/components/tasks/task-address'
import { ignoreRepeatedActivation } from '@/components/ui/single-activation'
import { mayPass } from '@/lib/client/reach-server'

function makeQueryClient(): QueryClient {
  // Live messages say when data is stale, so time need not. A server on this machine can be reached offline.
  return new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: 60_000,
        networkMode: 'offlineFirst',
        retry: (failures, error) => failures < 3 && mayPass(error),
      },
    },
  })
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(makeQueryClient)
  useEffect(() => ignoreRepeatedActivation(), [])
  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>
        <TaskAddressProvider>{children}</TaskAddressProvider>
      </NuqsAdapter>
      {/* The foot of a page, of a drawer and of a dialog is where the main button is. */}
      <Toaster
        position="top-center"
        offset={8}
        mobileOffset={8}
        toastOptions={{
          unstyled: true,
          duration: 6_000,
          classNames: { actionButton: 'ml-auto shrink-0 font-medium text-accent hover:underline' },
          className:
            'flex w-full items-center gap-2 rounded-lg border bg-raised p-3 font-sans text-sm text-ink shadow-pop',
        }}
      />
    </QueryClientProvider>
  )
}
