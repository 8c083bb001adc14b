FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system longroom \
    && install -d -o longroom /data

USER longroom
ENV LONGROOM_DATA=/data PYTHONUNBUFFERED=1
WORKDIR /data
EXPOSE 8000
CMD ["longroom", "serve", "--host", "0.0.0.0"]
