import type { Kernels, MatmulShape } from '@kbqa/simd-kernels';
import * as tf from '@tensorflow/tfjs-core';

/** What computes the matrix products. */
export type Backend = 'tfjs-node' | 'simd';

/** The tfjs backend that runs a loss's own operations. */
const TFJS_BACKENDS = { 'tfjs-node': 'tensorflow', simd: 'cpu' } as const;

/** Where an encoder runs. Weights and activations always lie in the kernels' memory. */
export class Device {
  private constructor(
    readonly kernels: Kernels,
    readonly backend: Backend,
  ) {}

  static async open(kernels: Kernels, wanted?: Backend): Promise<Device> {
    if (wanted !== undefined && !(wanted in TFJS_BACKENDS)) {
      throw new RangeError(`The backend must be "tfjs-node" or "simd", but it is "${wanted}".`);
    }
    const native = Boolean(tf.findBackendFactory(TFJS_BACKENDS['tfjs-node']));
    if (wanted === 'tfjs-node' && !native) {
      throw new Error(
        'tfjs-node is not loaded. Import @tensorflow/tfjs-node first, or use the "simd" backend.',
      );
    }
    if (!tf.findBackendFactory(TFJS_BACKENDS.simd)) await import('@tensorflow/tfjs-backend-cpu');
    // tfjs-core registers no gradients itself.
    if (!tf.getGradient(tf.Add)) await import('@tensorflow/tfjs-layers');
    // The application's own choice of backend is settled first, so that each pass can put it back.
    await tf.ready();
    const device = new Device(kernels, wanted ?? (native ? 'tfjs-node' : 'simd'));
    device.skipGreeting();
    return device;
  }

  /** Runs `work` on this device's tfjs backend, and disposes of every tensor that it made. */
  run<Result>(work: () => Result): Result {
    const [before, own] = [tf.getBackend(), TFJS_BACKENDS[this.backend]];
    // Both backends start at once, so neither promise is waited for.
    if (before !== own) void tf.setBackend(own);
    tf.engine().startScope();
    try {
      return work();
    } finally {
      tf.engine().endScope();
      if (before !== own) void tf.setBackend(before);
    }
  }

  multiply(a: Float32Array, b: Float32Array, shape: MatmulShape, out: Float32Array): Float32Array {
    if (this.backend === 'simd') return this.kernels.matmul(a, b, shape, out);
    const { rows, inner, columns, transposeA = false, transposeB = false } = shape;
    tf.tidy(() => {
      const left = tf.tensor2d(a, transposeA ? [inner, rows] : [rows, inner]);
      const right = tf.tensor2d(b, transposeB ? [columns, inner] : [inner, columns]);
      out.set(tf.matMul(left, right, transposeA, transposeB).dataSync());
    });
    return out;
  }

  /** The cpu backend prints an advertisement with its first tensor, except in production mode. */
  private skipGreeting(): void {
    const production = tf.env().getBool('PROD');
    tf.env().set('PROD', true);
    this.run(() => tf.scalar(0));
    tf.env().set('PROD', production);
  }
}
