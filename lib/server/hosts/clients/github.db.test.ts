import { faultContract, workContract } from '@/lib/server/hosts/testing/contract'
import { FILES } from '@/lib/server/hosts/testing/host-scene'
import { startStandIn } from '@/lib/server/hosts/testing/stand-in'
import { trustedTls } from '@/lib/server/hosts/testing/trusted-tls'

const tls = await trustedTls()
const start = () => startStandIn('github', tls, FILES)

workContract(start)
faultContract(start)
