import { max } from 'd3-array';
import type { TeacherView } from '../../jobs/events';
import { useSession } from '../session';
import { counted } from '../ui/words';
import { type Draw, Drawing } from './Drawing';
import { HeatKey, Key } from './Legend';
import { heatColour, outline, strokeEdged, TEACHER, toPicture, traceDisc } from './paint';

const HARD = '#ff5d8f';

export function TeacherAndStudent({ view }: { view: TeacherView }) {
  const { teacherImage, studentImage, pseudoLabels, cells, stride } = view;
  const project = useSession((session) => session.project);
  const heaviest = max(cells, ({ weight }) => weight) ?? 1;
  const hard = cells.filter((cell) => cell.hard).length;

  const drawTeacher: Draw = (context, pixel) => {
    const colours = new Map(project.all('class').map(({ name, colour }) => [name, colour]));
    context.drawImage(toPicture(teacherImage), 0, 0);
    for (const cell of cells) {
      traceDisc(context, cell, stride / 6);
      if (cell.hard) strokeEdged(context, HARD, pixel);
      else Object.assign(context, { fillStyle: '#ffffff' }).fill();
    }
    for (const { box, className } of pseudoLabels)
      outline(context, box, colours.get(className) ?? TEACHER, 1.5 * pixel);
  };

  const drawStudent: Draw = (context) => {
    context.drawImage(toPicture(studentImage), 0, 0);
    context.globalAlpha = 0.8;
    for (const { x, y, weight } of cells) {
      context.fillStyle = heatColour((weight - 1) / (heaviest - 1));
      context.fillRect(x - stride / 2, y - stride / 2, stride, stride);
    }
  };

  return (
    <>
      <figure className="stack live-teacher">
        <Drawing heavy label="The teacher's view, with its pseudo-labels" size={teacherImage} draw={drawTeacher} />
        <figcaption className="legend small muted">
          <strong>Teacher</strong>
          <Key colour={TEACHER} shape="line">
            {counted(pseudoLabels.length, 'pseudo-box', 'pseudo-boxes')}
          </Key>
          <Key colour="#ffffff">{counted(cells.length - hard, 'easy cell')}</Key>
          <Key colour={HARD} shape="ring">
            {counted(hard, 'hard cell')}
          </Key>
        </figcaption>
      </figure>
      <figure className="stack live-student">
        <Drawing
          heavy
          label="The student's view, with the weight of each cell"
          size={studentImage}
          draw={drawStudent}
        />
        <figcaption className="legend small muted">
          <strong>Student</strong>
          <HeatKey low="GAW weight 1" high={heaviest.toFixed(1)} />
        </figcaption>
      </figure>
    </>
  );
}
