import { useEffect, useState } from 'react';
import { Banner } from './Banner';

const hasGpu = async () => 'gpu' in navigator && !!(await navigator.gpu.requestAdapter().catch(() => null));

export function GpuBanner() {
  const [shown, setShown] = useState(false);
  useEffect(() => void hasGpu().then((found) => setShown(!found)), []);
  return (
    shown && (
      <Banner tone="info" onDismiss={() => setShown(false)}>
        This browser offers no WebGPU. Everything works, but training runs on the processor, and slowly. To get the GPU
        back, use a current Chrome or Edge with graphics acceleration on in its settings; on Linux, also enable{' '}
        <code>chrome://flags/#enable-unsafe-webgpu</code> and <code>#enable-vulkan</code>.
      </Banner>
    )
  );
}
