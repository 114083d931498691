/** One box in every format, worked out by hand: on 1000 × 500, centre (400, 200), 200 × 80, turned 30°. */
import type { Files } from './files';

export const THE_BOX = { cx: 400, cy: 200, w: 200, h: 80, angle: Math.PI / 6 };

export const CORNERS = '333.397 115.359 506.603 215.359 466.603 284.641 293.397 184.641';

const flat = CORNERS.split(' ').map(Number);
const points = [0, 2, 4, 6].map((i) => flat.slice(i, i + 2));
const json = (value: unknown) => JSON.stringify(value, null, 1);

const coco = (annotation: object) =>
  json({
    images: [{ id: 7, file_name: 'a.jpg', width: 1000, height: 500 }],
    categories: [{ id: 4, name: 'ship' }],
    annotations: [{ id: 1, image_id: 7, category_id: 4, ...annotation }],
  });

const labelMe = (shape: object) =>
  json({
    imagePath: '..\\pictures\\a.jpg',
    imageWidth: 1000,
    imageHeight: 500,
    shapes: [{ label: 'ship', points, ...shape }],
  });

export const labelStudio = (value: object) =>
  json([
    {
      data: { image: '/data/upload/18/0f6142fb-a.jpg' },
      annotations: [
        {
          result: [
            {
              id: 'r',
              type: 'rectanglelabels',
              original_width: 1000,
              original_height: 500,
              value: { ...value, rectanglelabels: ['ship'] },
            },
          ],
        },
        { was_cancelled: true, result: [] },
      ],
    },
  ]);

export const tags = (values: Record<string, string | number>) =>
  Object.entries(values)
    .map(([tag, value]) => `<${tag}>${value}</${tag}>`)
    .join('\n');

export const voc = (shape: Record<string, string>) =>
  tags({
    annotation: tags({
      filename: 'a',
      size: tags({ width: 1000, height: 500 }),
      object: tags({ name: 'ship', ...shape }),
    }),
  });

export const cvat = (shapes: string, size = 'width="1000" height="500"') =>
  `<?xml version="1.0"?>\n<annotations>\n<image name="day1/a.jpg" ${size}>\n${shapes}\n</image>\n</annotations>`;

const diorCorners = ['left_top', 'right_top', 'right_bottom', 'left_bottom'].flatMap((at, i) => [
  [`x_${at}`, points[i][0]] as const,
  [`y_${at}`, points[i][1]] as const,
]);

/** Counter-clockwise on the map, for the image at `UTM`. */
const ring = [0, 3, 2, 1, 0].map((i) => [500_000 + points[i][0] / 2, 5_000_000 - points[i][1] / 2]);

export const SAMPLES: Record<string, Files> = {
  'DOTA with headers and CRLF': { 'a.txt': `imagesource:GoogleEarth\r\ngsd:null\r\n${CORNERS} ship 0\r\n` },
  'YOLO-OBB': {
    'data.yaml': 'train: ../train/images\nnc: 1\nnames: [ship]\n',
    'train/labels/a.txt': '0 0.333397 0.230718 0.506603 0.430718 0.466603 0.569282 0.293397 0.369282\n',
  },
  CVAT: { 'x.xml': cvat('<box label="ship" xtl="300" ytl="160" xbr="500" ybr="240" rotation="30"/>') },
  'COCO with a polygon': { 'x.json': coco({ bbox: [293.397, 115.359, 213.206, 169.282], segmentation: [flat] }) },
  'COCO with CVAT’s rotation': {
    'x.json': coco({ bbox: [300, 160, 200, 80], segmentation: [], attributes: { rotation: 30 } }),
  },
  'Label Studio': { 'x.json': labelStudio({ x: 33.3397, y: 23.0718, width: 20, height: 16, rotation: 30 }) },
  LabelMe: { 'a.json': labelMe({ shape_type: 'oriented_rectangle' }) },
  'X-AnyLabeling': { 'a.json': labelMe({ shape_type: 'rotation', direction: 0.523599 }) },
  roLabelImg: { 'a.xml': voc({ robndbox: tags({ cx: 400, cy: 200, w: 200, h: 80, angle: 0.523599 }) }) },
  'DIOR-R': { 'a.xml': voc({ robndbox: tags(Object.fromEntries(diorCorners)) }) },
  HRSC2016: {
    'a.xml': tags({
      HRSC_Image: tags({
        Img_SizeWidth: 1000,
        Img_SizeHeight: 500,
        HRSC_Objects: tags({
          HRSC_Object: tags({
            Class_ID: 100000013,
            mbox_cx: 400,
            mbox_cy: 200,
            mbox_w: 200,
            mbox_h: 80,
            mbox_ang: 0.523599,
          }),
        }),
      }),
    }),
  },
  GeoJSON: {
    'x.geojson': json({
      type: 'FeatureCollection',
      crs: { type: 'name', properties: { name: 'urn:ogc:def:crs:EPSG::32633' } },
      features: [
        { type: 'Feature', properties: { Label: 'ship' }, geometry: { type: 'MultiPolygon', coordinates: [[ring]] } },
      ],
    }),
  },
  CSV: { 'x.csv': `image,class,x1,y1,x2,y2,x3,y3,x4,y4\na.jpg,ship,${flat.join()}\n` },
};
