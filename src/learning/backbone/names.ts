/** The ImageNet backbones on offer. Menus and `--help` use this file, so it imports nothing. */
export const BACKBONE_NAMES = ['resnet18', 'resnet50'] as const;
export type BackboneName = (typeof BACKBONE_NAMES)[number];

export const BACKBONES = {
  resnet18: { title: 'ResNet-18', megabytes: 47 },
  resnet50: { title: 'ResNet-50', megabytes: 102 },
} satisfies Record<BackboneName, unknown>;

export const backboneAddress = (name: BackboneName): string =>
  `https://huggingface.co/timm/${name}.a1_in1k/resolve/main/model.safetensors`;
