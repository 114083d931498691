import type { BackboneName } from '../backbone/names';
import { resNet, type Trunk } from '../backbone/resnet';
import { conv, dense, type Network, output, trainingFlop } from '../network/description';
import { SMALL_TRUNK } from '../network/trunk';

/** A chip's side in pixels. The click lies at `CENTRE`, which is a cell's centre on both levels of the pyramid. */
export const CHIP = 64;
export const CENTRE = 31.5;
/** The object's supposed length in a chip. */
export const CHIP_LENGTH = 30;

export const FINE_STRIDE = 4;
export const BINS = 5;
const FEATURES = 16;

export interface PointObbNetworks {
  /** Its layers `level0` and `level1` are the pyramid, at strides 4 and 8. */
  backbone: Network;
  /** Shared by both levels. Gives the three-step code of an angle. */
  angles: Network;
  /** One trunk serves both stages. Each stage has a class stream and an instance stream. */
  bags: Network;
}

const OWN_TRUNK: Trunk = {
  layers: [...SMALL_TRUNK],
  stages: ['body4', 'body8'],
};

/** A frozen ResNet, with two layers on top that learn what it has not seen. */
function imageNetTrunk(name: BackboneName): Trunk {
  const { layers, stages } = resNet(name);
  return { layers: [...layers, conv('narrow8', 64, { size: 1 }), conv('body8', 64)], stages: [stages[0], 'body8'] };
}

const pyramidOn = ({ layers, stages: [fine, coarse] }: Trunk): Network => ({
  inputChannels: 4,
  layers: [
    ...layers,
    conv('level1', FEATURES, { size: 1, from: coarse }),
    conv('side4', FEATURES, { size: 1, from: fine }),
    { op: 'merge', name: 'level0', from: 'level1', fine: 'side4' },
  ],
});

export const pointObbNetworks = (classes: number, backbone?: BackboneName): PointObbNetworks => ({
  backbone: pyramidOn(backbone ? imageNetTrunk(backbone) : OWN_TRUNK),
  angles: {
    inputChannels: FEATURES,
    layers: [conv('angle1', 32, { then: 'relu' }), conv('angle2', 32, { then: 'relu' }), output('code', 3)],
  },
  bags: {
    inputChannels: BINS * BINS * FEATURES,
    layers: [
      dense('trunk1', 64),
      dense('trunk2', 64),
      // The coarse stage's last class is background.
      output('coarseClasses', classes + 1, 'trunk2'),
      output('coarseInstances', classes + 1, 'trunk2'),
      output('refinedClasses', classes, 'trunk2'),
      output('refinedInstances', classes, 'trunk2'),
    ],
  },
});

/** The side, in cells, of the window round the click that the angle branch runs on: 3 × 3 and what those cells see. */
export const ANGLE_WINDOW = 7;

export const flopPerChip = ({ backbone, angles, bags }: PointObbNetworks, rois: number): number =>
  CHIP ** 2 * trainingFlop(backbone) + 2 * ANGLE_WINDOW ** 2 * trainingFlop(angles) + rois * trainingFlop(bags);
