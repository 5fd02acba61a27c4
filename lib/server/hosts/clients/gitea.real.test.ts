import { afterAll } from 'vitest'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import { faultContract, workContract } from '@/lib/server/hosts/testing/contract'
import { giteaHost } from '@/lib/server/hosts/testing/gitea-host'
import { startGitea } from '@/lib/server/hosts/testing/gitea-server'
import { FILES } from '@/lib/server/hosts/testing/host-scene'
import { trustedTls } from '@/lib/server/hosts/testing/trusted-tls'

const server = await startGitea(await trustedTls())
afterAll(server.stop)
const start = async () => giteaHost(server, await makeOrigin(FILES))

workContract(start)
faultContract(start)
